// Package machine says how many cores and how much memory this process may use.
package machine

import (
	"fmt"
	"math"
	"os"
	"runtime"
	"sync"
	"syscall"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// usableShare leaves room for the system, and for what Go's collector has yet to free.
const usableShare = 0.8

// Cores respects the affinity mask and the cgroup, as Go does, and Slurm's allocation.
func Cores() int {
	cores := runtime.GOMAXPROCS(0)
	if allocated := slurmCores(); allocated > 0 {
		return min(cores, int(allocated))
	}
	return cores
}

// Memory is the default budget in bytes: most of the least of the system's
// memory, the cgroup's limit, Slurm's allocation and ulimit's.
func Memory() int64 {
	system, cgroup := installed()
	perCore := slurm("SLURM_MEM_PER_CPU") * max(1, slurmCores())
	perNode := slurm("SLURM_MEM_PER_NODE") << 20 / slurmTasks()
	least := uint64(math.MaxInt64)
	for _, limit := range []uint64{system, cgroup, perNode, perCore << 20, ulimit(syscall.RLIMIT_DATA, 0), ulimit(syscall.RLIMIT_AS, reserved())} {
		if limit > 0 {
			least = min(least, limit)
		}
	}
	return int64(float64(least) * usableShare)
}

// installed gives the system's memory and the cgroup's limit, each 0 where it does not apply.
var installed = sync.OnceValues(func() (system, cgroup uint64) {
	system, _ = memlimit.FromSystem()
	cgroup, _ = memlimit.FromCgroup()
	return system, cgroup
})

// ulimit returns what a resource's limit leaves, which is at least 1.
func ulimit(resource int, used uint64) uint64 {
	limit := syscall.Rlimit{Cur: math.MaxUint64}
	_ = syscall.Getrlimit(resource, &limit) // then there is none
	return max(limit.Cur, used+1) - used
}

// reserved is the address space that Go holds before any work, most of a GiB. It is 0 where the system does not say.
var reserved = sync.OnceValue(func() uint64 {
	var pages uint64
	text, _ := os.ReadFile("/proc/self/statm")
	_, _ = fmt.Sscan(string(text), &pages)
	return pages * uint64(os.Getpagesize())
})

// slurmCores is this process's share of the allocation, or 0 outside Slurm. The cores
// for a task are known only under -c. Otherwise the tasks that srun started share the node's.
func slurmCores() uint64 {
	if perTask := slurm("SLURM_CPUS_PER_TASK"); perTask > 0 {
		return perTask
	}
	onNode, tasks := slurm("SLURM_CPUS_ON_NODE"), slurmTasks()
	return (onNode + tasks - 1) / tasks
}

// slurmTasks counts the processes that share the node's allocation.
func slurmTasks() uint64 { return max(1, slurm("SLURM_STEP_TASKS_PER_NODE")) }

// slurm reads the number that a variable starts with, as in 4(x2), or gives 0.
func slurm(variable string) uint64 {
	var value uint32
	_, _ = fmt.Sscanf(os.Getenv(variable), "%d", &value)
	return uint64(value)
}
