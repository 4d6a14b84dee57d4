package ida

// How long a proof will take is the rest of this iteration, plus the iterations up to the one that proves
// the best solution, divided by the pace of the search. The sizes come from censuses, which are taken
// again as the work goes on, so that their errors do not grow beside what is left.

import (
	"math"
	"time"

	"github.com/tilestar/tilestar/internal/search"
)

const (
	// A core does about this much work in a second, until the pace has been measured.
	usualPace = 1e7
	// The pace is that of about the last so long.
	paceWindow = 10 * time.Second
	// Less work than this says nothing of the pace. Its time goes into setting up, or into the first reads from the disk.
	leastPacedCost = 1e5
	// A census takes some milliseconds, so there is at least this much work between two.
	leastCostBetweenUpdates = 4e6

	// A census takes longer the higher its bound. Iterations more than this many moves ahead are only extrapolated.
	farthestAhead = 12

	// A census with few nodes in a stratum is mostly right within a factor of 2, and one with the most within 1.2.
	// To favour the nodes with more slack does not help.
	fewPerStratum  = 16
	mostPerStratum = 512
)

// perStratumFor returns the size of a census that takes a few percent of some work.
func perStratumFor(cost float64) int { return int(min(max(cost/5e5, fewPerStratum), mostPerStratum)) }

// costOf estimates the expansions in some units.
func (b *Batched) costOf(meter *search.Meter, units []Unit, bound, perStratum int) float64 {
	return b.takeCensus(meter, censusOptions{bound: bound, units: units, perStratum: perStratum}).total()
}

// A forecast holds the costs that lie ahead.
type forecast struct {
	left      float64 // of this iteration, when that was last counted
	doneSince float64
	done      float64 // in all

	// The last iteration that was counted ahead of its time.
	farBound, farSamples, farPerStratum int
	farCost                             float64
	doneAtFar                           float64

	recentCost float64
	recentTime time.Duration
}

func (f *forecast) beginIteration(cost float64) {
	f.left = cost
	f.doneSince = 0
}

func (f *forecast) addWork(cost float64, took time.Duration) {
	f.doneSince += cost
	f.done += cost
	if cost < leastPacedCost {
		return
	}
	if f.recentTime > paceWindow {
		f.recentCost /= 2
		f.recentTime /= 2
	}
	f.recentCost += cost
	f.recentTime += took
}

// pace returns the work that is done in a second.
func (f *forecast) pace() float64 {
	const guessedTime = 0.01 // the guess counts as this many seconds of measuring
	return (f.recentCost + usualPace*guessedTime) / (f.recentTime.Seconds() + guessedTime)
}

// costUntilUpdate returns the work after which half of what was left should be done.
func (f *forecast) costUntilUpdate() float64 {
	const most = 1e15 // so that it fits a count
	return min(max(f.left/2, leastCostBetweenUpdates)-f.doneSince, most)
}

// updateForecast takes any census that is due. The job's iteration must be planned.
func (p *Planner) updateForecast(job *Job, s Search) {
	f := &p.forecast
	if f.costUntilUpdate() < p.halfCost {
		if left := p.costLeft(job, s.Meter, perStratumFor(f.left)); s.Meter.Err() == nil {
			f.beginIteration(left)
		}
	}

	bound := min(lastBound(job, s.SufficientBound), search.One.Bound(job.Bound)+farthestAhead)
	isAhead := bound > search.One.Bound(job.Bound)
	perStratum := perStratumFor(2 * f.done)
	isStale := bound != f.farBound || p.samples != f.farSamples || perStratum >= 2*f.farPerStratum
	isAffordable := f.farBound == 0 || p.samples != f.farSamples || f.done-f.doneAtFar >= leastCostBetweenUpdates
	if !isAhead || !isStale || !isAffordable || !p.endOf(job).canSearch(bound) {
		return
	}
	if cost := p.costOfIteration(job, bound, perStratum, s); s.Meter.Err() == nil {
		f.farBound = bound
		f.farSamples = p.samples
		f.farPerStratum = perStratum
		f.farCost = cost
		f.doneAtFar = f.done
	}
}

// lastBound returns the bound of the last iteration that is needed to prove a sufficient bound.
func lastBound(job *Job, sufficientBound int) int {
	bound := search.One.Bound(job.Bound)
	return bound + (sufficientBound-1-bound)&^1
}

// costLeft estimates the rest of the iteration.
func (p *Planner) costLeft(job *Job, meter *search.Meter, perStratum int) float64 {
	bound := search.One.Bound(job.Bound)
	m := p.meeting
	if m == nil {
		return p.endOf(job).costOf(meter, job.Pending, bound, perStratum)
	}
	return p.halfCost * (m.storing.costOf(meter, m.storeJob.Pending, bound, perStratum) + m.probing.costOf(meter, job.Pending, bound, perStratum))
}

// costOfIteration estimates a whole later iteration, in its cheapest way.
func (p *Planner) costOfIteration(job *Job, bound, perStratum int, s Search) float64 {
	if !p.canMeet(bound) {
		return p.endOf(job).costOf(s.Meter, wholeTree(), bound, 2*perStratum)
	}
	later := &Job{Bound: search.One.F(bound, 0), Pending: wholeTree()}
	r := room{setBytes: p.setBytes(), mostStored: math.Inf(1)}
	if p.meeting != nil {
		r.setBytes += p.way.setBytes(r)
	}
	return p.survey(later, s, perStratum).cheapest(r).cost
}

// ReportTimeLeft tells a meter about how long it will take to prove a sufficient bound, with the present
// tables and threads. It is cheap, as it goes by the censuses that [Planner.Run] has taken.
func (p *Planner) ReportTimeLeft(job *Job, sufficientBound int, meter *search.Meter) {
	if cost := p.costToProve(job, sufficientBound); cost > 0 {
		meter.ReportSecondsLeft(cost / p.forecast.pace())
	}
}

// costToProve returns 0 if it cannot tell.
func (p *Planner) costToProve(job *Job, sufficientBound int) float64 {
	f := &p.forecast
	bound, last := search.One.Bound(job.Bound), lastBound(job, sufficientBound)
	if sufficientBound == 0 || last < bound {
		return 0
	}
	// Each earlier iteration is smaller by the same factor.
	costFrom := func(first int) (cost float64) {
		for b := first; b <= last; b += 2 {
			cost += f.farCost * math.Pow(iterationGrowth, float64(b-f.farBound)/2)
		}
		return cost
	}
	if !p.isPlannedFor(job) {
		return costFrom(bound)
	}
	if last > bound && f.farBound == 0 {
		return 0
	}
	return max(f.left-f.doneSince, f.left/4) + costFrom(bound+2)
}
