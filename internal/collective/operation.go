package collective

import (
	"strings"

	"toposweep/internal/input"
)

// Operation is what a group of ranks does with a vector.
type Operation string

// The operations. The vector's size is as nccl-tests counts it.
const (
	// AllReduce gives every rank the sum of all ranks' vectors.
	AllReduce Operation = "allreduce"
	// AllGather gives every rank the whole vector, of which each holds an equal part.
	AllGather Operation = "allgather"
	// ReduceScatter gives every rank an equal part of the sum.
	ReduceScatter Operation = "reducescatter"
	// AllToAll sends an equal part of each rank's vector to every rank.
	AllToAll Operation = "alltoall"
	// Broadcast gives every rank the first rank's vector.
	Broadcast Operation = "broadcast"
	// Send passes each rank's vector to the next rank, and the last one's to the first, as the stages of a pipeline do.
	Send Operation = "send"
)

// Operations names the collectives, which leaves out Send.
func Operations() []string {
	return []string{string(AllReduce), string(AllGather), string(ReduceScatter), string(AllToAll), string(Broadcast)}
}

// ParseOperation reads one of the allowed names, also when it is written as all-reduce or all_reduce.
func ParseOperation(name string, allowed []string) (Operation, error) {
	plain := strings.NewReplacer("-", "", "_", "", " ", "").Replace(strings.ToLower(name))
	for _, known := range allowed {
		if plain == known {
			return Operation(known), nil
		}
	}
	return "", input.Unknown("collective", name, allowed)
}

// BusFactor turns a vector's bytes over the time into the bus bandwidth of nccl-tests.
func (op Operation) BusFactor(ranks int) float64 {
	if op == Broadcast || op == Send {
		return 1
	}
	return op.passes() * float64(ranks-1) / float64(ranks)
}

// passes is 2 for an all-reduce, which is a reduce-scatter and then an all-gather.
func (op Operation) passes() float64 {
	if op == AllReduce {
		return 2
	}
	return 1
}
