package multistage

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// Conflict is the first place, stage by stage, at which a request cannot go on.
type Conflict struct {
	// Inputs are the two of the network's inputs that collide. They are the same
	// where one needs a state that the switch cannot take.
	Inputs [2]int32 `json:"inputs"`
	Stage  int      `json:"stage"`
	// Switch is numbered within its stage.
	Switch int    `json:"switch"`
	Reason string `json:"reason"`
}

// Set returns the settings that carry a request, or else its conflict. The
// settings have been checked by sending the inputs through them. They copy an
// input only toward the outputs that asked for it.
func (n *Network) Set(ctx context.Context, request Request, control Control) (*Settings, *Conflict, error) {
	w, err := n.wire()
	if err != nil {
		return nil, nil, err
	}
	paths, searched := make([]path, len(request)), n.spare > 0 && control == Unit
	found := false
	if searched {
		if found, err = w.loop(ctx, request, paths); err != nil {
			return nil, nil, err
		}
	}
	for receiver, sender := range request {
		if sender == Idle {
			continue
		}
		// Under one signal a stage, whatever a spare stage does its mirror image can do as well.
		if !found {
			paths[receiver] = w.straightFrom(sender)
		}
		paths[receiver] += w.pathTo(receiver)
	}
	s := newSetter(w, request, paths)
	for stage := range n.Depth() {
		conflict := s.advance(stage)
		if conflict == nil && control != Unit {
			conflict = s.share(stage, control)
		}
		if conflict != nil && searched {
			conflict.Reason += ", and every other choice of paths collides too"
		}
		if conflict != nil || ctx.Err() != nil {
			return nil, conflict, ctx.Err()
		}
	}
	if !slices.Equal(w.send(request, s.from), request) {
		return nil, nil, errors.New("internal error: the settings do not deliver the request")
	}
	return &Settings{n, s.from}, nil, nil
}

// setter moves all connections through the network, a stage at a time.
type setter struct {
	*wiring
	request Request
	// at and paths give the input port of each receiver's connection, and the rest of its way.
	at    []int32
	paths []path
	// carries gives the sender on each input port, or Idle.
	carries, from []int32
}

func newSetter(w *wiring, request Request, paths []path) *setter {
	s := &setter{wiring: w, request: request, paths: paths, at: make([]int32, len(request)),
		carries: slices.Repeat([]int32{Idle}, len(w.behind)), from: slices.Repeat([]int32{Idle}, len(w.behind)/w.Inputs*w.Outputs)}
	for receiver, sender := range request {
		if sender != Idle {
			s.at[receiver] = w.entry[sender]
		}
	}
	return s
}

func (s *setter) conflict(stage int, router, a, b int32, format string, args ...any) *Conflict {
	number := int(router - s.First[stage])
	place := fmt.Sprintf("stage %d, switch %d: ", stage, number)
	return &Conflict{[2]int32{min(a, b), max(a, b)}, stage, number, place + fmt.Sprintf(format, args...)}
}

// advance sets a stage's switches one by one, as if each had its own signal.
func (s *setter) advance(stage int) *Conflict {
	inputs, outputs := int32(s.Inputs), int32(s.Outputs)
	first := int32(Idle)
	for receiver, sender := range s.request {
		if sender == Idle {
			continue
		}
		router, port := s.at[receiver]/inputs, s.at[receiver]%inputs
		output := int32(s.paths[receiver] % path(outputs))
		out := router*outputs + output
		if first == Idle {
			first = sender
		}
		if s.blueprint.Medium && sender != first {
			return s.conflict(stage, router, first, sender, "inputs %d and %d both need the bus, which carries one transfer at a time", min(first, sender), max(first, sender))
		}
		if taken := s.from[out]; taken != Idle && taken != port {
			other := s.carries[router*inputs+taken]
			return s.conflict(stage, router, other, sender, "inputs %d and %d both need its %s", min(other, sender), max(other, sender), s.outputName(output))
		}
		if s.NoBroadcast && s.from[out^1] == port {
			return s.conflict(stage, router, sender, sender, "input %d needs both outputs, but this network's switches are only straight or crossed", sender)
		}
		s.from[out], s.carries[s.at[receiver]] = port, sender
		s.paths[receiver] /= path(outputs)
		if int(out) < len(s.ahead) {
			s.at[receiver] = s.ahead[out]
		}
	}
	return nil
}

func (s *setter) outputName(output int32) string {
	if s.Outputs == 2 {
		return [2]string{"upper output", "lower output"}[output]
	}
	return fmt.Sprint("output ", output)
}

// share gives all switches on one signal the same state, which has every join that any of them needs.
func (s *setter) share(stage int, control Control) *Conflict {
	inputs, outputs, first := int32(s.Inputs), int32(s.Outputs), s.First[stage]
	// needers holds, for each output of each signal, a router that needs its join.
	needers := slices.Repeat([]int32{Idle}, (stage+1)*s.Outputs)
	neederOf := func(router, output int32) *int32 {
		return &needers[control.signal(stage, int(router-first))*s.Outputs+int(output)]
	}
	for out := first * outputs; out < s.First[stage+1]*outputs; out++ {
		if needer := neederOf(out/outputs, out%outputs); *needer == Idle && s.from[out] != Idle {
			*needer = out / outputs
		}
	}
	for out := first * outputs; out < s.First[stage+1]*outputs; out++ {
		router, needer := out/outputs, *neederOf(out/outputs, out%outputs)
		if needer == Idle {
			continue
		}
		joined := s.from[needer*outputs+out%outputs]
		// The join takes an output that is needed, or copies an input to where it is not wanted.
		victim := s.carries[router*inputs+joined]
		if s.from[out] != Idle {
			victim = s.carries[router*inputs+s.from[out]]
		}
		if s.from[out] != joined && victim != Idle {
			other := s.carries[needer*inputs+joined]
			return s.conflict(stage, router, other, victim, "input %d needs another state than input %d needs of switch %d, and %s control gives both one signal",
				victim, other, needer-first, control)
		}
		s.from[out] = joined
	}
	return nil
}
