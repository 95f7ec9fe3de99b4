package input

import (
	"runtime/debug"

	"github.com/dustin/go-humanize"

	"toposweep/internal/machine"
)

// Budget is the memory, in bytes, within which a file must be read.
type Budget int64

// MemoryBudget is the machine's budget, or Go's memory limit where that is lower, as it is under --memory.
func MemoryBudget() Budget { return Budget(min(machine.Memory(), debug.SetMemoryLimit(-1))) }

func (b Budget) String() string { return humanize.IBytes(uint64(b)) }

// Check refuses a file whose reading takes so many bytes, if that is too many.
func (b Budget) Check(bytes int64) error {
	if bytes > int64(b) {
		return Errorf("reading it would take more than the memory budget of %s", b)
	}
	return nil
}
