package solve

import (
	"cmp"
	"runtime"

	"github.com/tilestar/tilestar/internal/platform/memory"
	"github.com/tilestar/tilestar/internal/search"
	"github.com/tilestar/tilestar/internal/tables"
)

// Resources are what a process may use. A zero limit stands for its default.
type Resources struct {
	Memory     int64
	Threads    int
	CacheDir   string
	CacheLimit int64
	// These are as in [tables.Config].
	Note     func(text string)
	Progress func(task string, done float64)
}

// A Machine is what the searches of a process share. It is safe for concurrent use.
type Machine struct {
	Budget *memory.Budget
	Cores  *search.Cores
	Tables *tables.Cache
}

// NewMachine returns a machine. Its tables must be closed.
func NewMachine(r Resources) *Machine {
	budget := memory.NewBudget(cmp.Or(r.Memory, memory.Default()))
	threads := threadsWithin(budget, cmp.Or(r.Threads, runtime.GOMAXPROCS(0)))
	return &Machine{budget, search.NewCores(threads), tables.New(tables.Config{
		Dir: r.CacheDir, DiskLimit: cmp.Or(r.CacheLimit, tables.DefaultDiskLimit), Budget: budget, Threads: threads, Note: r.Note, Progress: r.Progress,
	})}
}

// Part returns a machine that has the same tables, and no more than some of the memory and threads. Zero is all.
func (m *Machine) Part(bytes int64, threads int) *Machine {
	part := &Machine{m.Budget.Part(cmp.Or(bytes, m.Budget.Limit())), m.Cores, m.Tables}
	if threads = threadsWithin(part.Budget, cmp.Or(threads, m.Cores.Count())); threads < m.Cores.Count() {
		part.Cores = search.NewCores(threads)
	}
	return part
}

// A thread's own memory, up to a megabyte, has to fit in the margin above the limit.
func threadsWithin(budget *memory.Budget, threads int) int {
	return int(min(int64(threads), 8+budget.Limit()/(16<<20)))
}
