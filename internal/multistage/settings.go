package multistage

import (
	"slices"
	"strconv"
)

// Settings is a state for every switch.
type Settings struct {
	network *Network
	// from gives, for each output port, the input of its switch that it is joined to, or Idle.
	from []int32
}

// The states of a 2 x 2 switch. Any other is named by its joins, as in "0>2 1>0".
const (
	Straight       = "straight"
	Crossed        = "crossed"
	UpperBroadcast = "upper-broadcast"
	LowerBroadcast = "lower-broadcast"
	// Unused is the state of a switch of any size that may be left as it is.
	Unused = "idle"
)

// Joins gives, for each output of a router, the input that it is joined to, or
// Idle. A router's number is the graph's. The caller must not change the result.
func (s *Settings) Joins(router int32) []int32 {
	outputs := int32(s.network.Outputs)
	return s.from[router*outputs:][:outputs]
}

// State names the state of a router.
func (s *Settings) State(router int32) string {
	joins := s.Joins(router)
	switch {
	case slices.Max(joins) == Idle:
		return Unused
	case !s.network.isBinary():
		return nameJoins(joins)
	case joins[0] == joins[1]:
		return [2]string{UpperBroadcast, LowerBroadcast}[joins[0]]
	case joins[0] == 0 || joins[1] == 1:
		return Straight
	}
	return Crossed
}

func nameJoins(joins []int32) string {
	var pairs []int64
	for output, from := range joins {
		if from != Idle {
			pairs = append(pairs, int64(from)<<32|int64(output))
		}
	}
	slices.Sort(pairs)
	var text []byte
	for _, pair := range pairs {
		text = strconv.AppendInt(append(text, ' '), pair>>32, 10)
		text = strconv.AppendInt(append(text, '>'), int64(int32(pair)), 10)
	}
	return string(text[1:])
}

// States names every switch's state, stage by stage.
func (s *Settings) States() [][]string {
	stages := make([][]string, s.network.Depth())
	for stage := range stages {
		for r := s.network.First[stage]; r < s.network.First[stage+1]; r++ {
			stages[stage] = append(stages[stage], s.State(r))
		}
	}
	return stages
}

// send passes the inputs of a request through the switches, and returns what each output gets.
func (w *wiring) send(request Request, from []int32) Request {
	atInput, atOutput := slices.Repeat([]int32{Idle}, len(w.behind)), slices.Repeat([]int32{Idle}, len(from))
	for _, sender := range request {
		if sender != Idle {
			atInput[w.entry[sender]] = sender
		}
	}
	for out, joined := range from {
		if joined != Idle {
			atOutput[out] = atInput[out/w.Outputs*w.Inputs+int(joined)]
		}
		if out < len(w.ahead) {
			atInput[w.ahead[out]] = atOutput[out]
		}
	}
	arrived := make(Request, len(w.exit))
	for receiver, out := range w.exit {
		arrived[receiver] = atOutput[out]
	}
	return arrived
}
