package solve

import (
	"cmp"
	"maps"
	"runtime"
	"slices"
	"sync"

	"github.com/tilestar/tilestar/internal/platform/memory"
	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/internal/tables"
	"github.com/tilestar/tilestar/internal/tables/cache"
)

// Resources are what a process may use. A zero limit stands for its default.
type Resources struct {
	Memory     int64
	Threads    int
	CacheDir   string
	CacheLimit int64
}

// A Listener is told what a user should know, and how far the work on some tables is, from 0 to 1.
// Its functions may be nil. They are called from any goroutine, and must not wait for a search.
type Listener struct {
	Note     func(text string)
	Progress func(task string, done float64)
}

// A Machine is the memory, the cores and the tables that searches share. It is safe for concurrent use.
type Machine struct {
	Budget *memory.Budget
	Cores  *search.Cores
	Tables *tables.Manager

	listener *Listener
	audience *audience
}

// NewMachine returns a machine. Its tables must be closed.
func NewMachine(r Resources, listener Listener) *Machine {
	budget := memory.NewBudget(cmp.Or(r.Memory, memory.Default()))
	threads := threadsWithin(budget, cmp.Or(r.Threads, runtime.GOMAXPROCS(0)))
	audience := &audience{joins: map[*Listener]int{&listener: 1}}
	manager := tables.NewManager(cache.Config{
		Dir:       r.CacheDir,
		DiskLimit: cmp.Or(r.CacheLimit, cache.DefaultDiskLimit),
		Budget:    budget,
		Threads:   threads,
		Note:      audience.note,
		Progress:  audience.progress,
	})
	return &Machine{Budget: budget, Cores: search.NewCores(threads), Tables: manager, listener: &listener, audience: audience}
}

// Part returns a machine that has the same tables, and no more than some of the memory and threads. Zero is all.
// Its listener hears of the tables while one of its searches waits for them. The whole machine's always does.
func (m *Machine) Part(bytes int64, threads int, listener Listener) *Machine {
	part := *m
	part.listener = &listener
	part.Budget = m.Budget.Part(cmp.Or(bytes, m.Budget.Limit()))
	threads = threadsWithin(part.Budget, cmp.Or(threads, m.Cores.Count()))
	if threads < m.Cores.Count() {
		part.Cores = search.NewCores(threads)
	}
	return &part
}

// threadsWithin limits the threads, since each one's own memory, up to a megabyte, has to fit in the margin above the limit.
func threadsWithin(budget *memory.Budget, threads int) int {
	return int(min(int64(threads), 8+budget.Limit()/(16<<20)))
}

func (l *Listener) note(text string) {
	if l.Note != nil {
		l.Note(text)
	}
}

// An audience is the listeners that hear of the work on a machine's tables.
type audience struct {
	mu    sync.Mutex
	joins map[*Listener]int
}

// join adds a listener until leave is called. One that joins several times still hears each thing once.
func (a *audience) join(l *Listener) (leave func()) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.joins[l]++
	return func() {
		a.mu.Lock()
		defer a.mu.Unlock()
		a.joins[l]--
		if a.joins[l] == 0 {
			delete(a.joins, l)
		}
	}
}

func (a *audience) listeners() []*Listener {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.Collect(maps.Keys(a.joins))
}

func (a *audience) note(text string) {
	for _, l := range a.listeners() {
		l.note(text)
	}
}

func (a *audience) progress(task string, done float64) {
	for _, l := range a.listeners() {
		if l.Progress != nil {
			l.Progress(task, done)
		}
	}
}
