// Package machine says how many cores and how much memory this process may use.
package machine

import (
	"math"
	"os"
	"runtime"
	"strconv"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// usableShare leaves room for the system, and for what Go's collector has yet to free.
const usableShare = 0.8

// Cores respects the affinity mask and the cgroup, as Go does, and Slurm's allocation.
func Cores() int {
	cores := runtime.GOMAXPROCS(0)
	if allocated := slurm("SLURM_CPUS_PER_TASK"); allocated > 0 {
		return min(cores, int(allocated))
	}
	return cores
}

// Memory is the default budget in bytes: most of the least of the system's
// memory, the cgroup's limit and Slurm's allocation.
func Memory() int64 {
	system, _ := memlimit.FromSystem() // each gives 0 where it does not apply
	cgroup, _ := memlimit.FromCgroup()
	perCore := slurm("SLURM_MEM_PER_CPU") * max(1, slurm("SLURM_CPUS_PER_TASK"))
	least := uint64(math.MaxInt64)
	for _, limit := range []uint64{system, cgroup, slurm("SLURM_MEM_PER_NODE") << 20, perCore << 20} {
		if limit > 0 {
			least = min(least, limit)
		}
	}
	return int64(float64(least) * usableShare)
}

func slurm(variable string) uint64 {
	value, _ := strconv.ParseUint(os.Getenv(variable), 10, 32)
	return value
}
