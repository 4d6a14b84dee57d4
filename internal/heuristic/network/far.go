package network

// On a large board whose tiles are far from home, the details that windows see do not matter
// yet. The estimate Far scores only the squares of the tiles' distances, which is much cheaper.
//
// That alone would trap the blank. Each move of the blank shifts a tile the opposite way, and in
// any one area most tiles need to go the same way. Near the top edge, for example, most need to go
// down, so there a move up nearly always scores better than a move down. The blank would stay
// in an area where it has already done all that it can. So two more terms are added to each move:
//
//   - A potential, which has a value for each cell, cancels the average advantage of one
//     direction over its opposite.
//   - A move scores better if it takes the blank towards a target cell, whose tile is
//     among the farthest from home. When the blank gets there, a new target is chosen.

import (
	"math/rand/v2"

	"github.com/tilestar/tilestar/puzzle"
)

// Far is the estimate for boards whose tiles are too far from home for windows to matter.
var Far = &Network{axisScore: func(d float64) float64 { return d * d }}

const (
	// The target is the cell, of this many random ones, whose tile is farthest from home.
	targetCandidates = 32
	// A target that is not reached in this many moves for each row of the board is given up.
	targetMovesPerRow = 4
)

// A farBias holds the two terms that [Far] adds to the score of a move.
type farBias struct {
	shape puzzle.Shape
	// A move's score is lowered by as much as the potential of the blank's cell rises.
	potential []int64 // by cell
	// meanChange is the mean size of what a move adds to its tile's score. It sets the size of byMove.
	meanChange int64

	byMove    [4]int64 // negative for a move towards the target, and positive for one away from it
	target    int      // a cell
	movesLeft int      // before the target is given up
	source    rand.PCG // never seeded, so that every run chooses the same targets
}

// newFarBias fits the potential to the tiles as they are. It is not updated as they move.
func (p *Position) newFarBias(shape puzzle.Shape) farBias {
	bias := farBias{shape: shape, potential: make([]int64, len(p.displacements))}
	byRow := p.linePotentials(puzzle.Down, puzzle.Right, shape.Rows, shape.Cols)
	byCol := p.linePotentials(puzzle.Right, puzzle.Down, shape.Cols, shape.Rows)
	var totalChange int64
	for row := range byRow {
		for col := range byCol {
			cell := p.cellAt(row, col)
			bias.potential[cell] = byRow[row] + byCol[col]
			vertical, _ := p.tileChange(p.displacements[cell], puzzle.Down)
			horizontal, _ := p.tileChange(p.displacements[cell], puzzle.Right)
			totalChange += abs(vertical) + abs(horizontal)
		}
	}
	bias.meanChange = totalChange / int64(2*shape.Cells())
	return bias
}

// linePotentials returns the potential of each row, or of each column. The move across leads from
// one such line to the next, and the move along stays in a line.
//
// From a line to the next, the potential rises by half of the mean amount by which a move
// forward scores more than a move back. With the potential, the two then score the same on average.
func (p *Position) linePotentials(across, along puzzle.Move, lines, lineLength int) []int64 {
	potentials := make([]int64, lines)
	acrossOffset, alongOffset := p.offsets[across], p.offsets[along]
	for line := 1; line < lines; line++ {
		firstCell := p.cellAt(0, 0) + line*acrossOffset
		var difference int64
		for i := range lineLength {
			cell := firstCell + i*alongOffset
			forward, _ := p.tileChange(p.displacements[cell], across)
			back, _ := p.tileChange(p.displacements[cell-acrossOffset], across.Opposite())
			difference += forward - back
		}
		potentials[line] = potentials[line-1] + difference/int64(2*lineLength)
	}
	return potentials
}

// UpdateTarget makes the moves that lead from the blank towards the target score better, or chooses
// a new target. A search calls it once for each level. It does nothing unless the network is [Far].
func (p *Position) UpdateTarget() {
	bias := &p.bias
	if bias.potential == nil {
		return
	}
	rows := int64(bias.target/p.stride - p.blank/p.stride)
	cols := int64(bias.target%p.stride - p.blank%p.stride)
	distance := max(abs(rows), abs(cols))
	bias.movesLeft--
	reached := distance <= 1
	if reached || bias.movesLeft <= 0 {
		bias.target = p.chooseTarget()
		bias.movesLeft = targetMovesPerRow * bias.shape.Rows
		return
	}
	downReward := bias.meanChange * rows / distance
	rightReward := bias.meanChange * cols / distance
	bias.byMove = [4]int64{
		puzzle.Up:    downReward,
		puzzle.Down:  -downReward,
		puzzle.Left:  rightReward,
		puzzle.Right: -rightReward,
	}
}

// chooseTarget returns the cell, of a few random ones, whose tile has the highest score.
func (p *Position) chooseTarget() (target int) {
	shape := p.bias.shape
	highest := int64(-1)
	for range targetCandidates {
		boardCell := int(p.bias.source.Uint64() % uint64(shape.Cells()))
		cell := p.cellAt(boardCell/shape.Cols, boardCell%shape.Cols)
		d := p.displacements[cell]
		score := p.axisScores[abs(d.rows)] + p.axisScores[abs(d.cols)]
		if score > highest {
			target = cell
			highest = score
		}
	}
	return target
}
