package machine

import "testing"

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
