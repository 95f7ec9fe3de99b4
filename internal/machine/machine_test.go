package machine

import (
	"runtime"
	"syscall"
	"testing"
)

func TestSlurmLimitsAreRespected(t *testing.T) {
	t.Setenv("SLURM_CPUS_PER_TASK", "1")
	t.Setenv("SLURM_MEM_PER_NODE", "100")
	if cores, memory := Cores(), Memory(); cores != 1 || memory != 80<<20 {
		t.Errorf("got %d cores and %d bytes", cores, memory)
	}
	t.Setenv("SLURM_CPUS_PER_TASK", "2")
	t.Setenv("SLURM_MEM_PER_CPU", "10")
	if memory := Memory(); memory != 16<<20 {
		t.Errorf("got %d bytes", memory)
	}
}

func TestAWholeNodeIsUsed(t *testing.T) {
	t.Setenv("SLURM_CPUS_ON_NODE", "64")
	t.Setenv("SLURM_MEM_PER_CPU", "10")
	if cores, memory := Cores(), Memory(); cores != min(64, runtime.GOMAXPROCS(0)) || memory != 512<<20 {
		t.Errorf("got %d cores and %d bytes", cores, memory)
	}
	t.Setenv("SLURM_STEP_TASKS_PER_NODE", "64(x2)")
	if cores, memory := Cores(), Memory(); cores != 1 || memory != 8<<20 {
		t.Errorf("one of 64 tasks got %d cores and %d bytes", cores, memory)
	}
	t.Setenv("SLURM_MEM_PER_NODE", "320")
	if memory := Memory(); memory != 4<<20 {
		t.Errorf("one of 64 tasks got %d bytes of the node's", memory)
	}
}

func TestUlimitBoundsTheMemory(t *testing.T) {
	var before syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_DATA, &before); err != nil {
		t.Fatal(err)
	}
	if err := syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: 1 << 30, Max: before.Max}); err != nil {
		t.Skip("this system does not limit data:", err)
	}
	defer func() { _ = syscall.Setrlimit(syscall.RLIMIT_DATA, &before) }()
	if got := Memory(); got <= 0 || got >= 1<<30 {
		t.Errorf("the budget is %d bytes", got)
	}
}
