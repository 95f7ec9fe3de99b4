package topology

import (
	"fmt"
	"slices"
	"strings"

	"toposweep/internal/graph"
	"toposweep/internal/input"
	"toposweep/internal/perm"
)

var singlestage = family{
	name: "singlestage", summary: "each router x is joined to f(x), for each interconnection function f",
	example: "singlestage:n=16,functions=shuffle/cube0",
	parameters: []parameter{
		{name: "n", meaning: "routers", least: 1},
		{name: "functions", meaning: "interconnection functions, parted by /", kind: textValue},
		perRouter,
	},
	plan: planSingleStage,
	// The shuffle-exchange network is the one that no other family has.
	spread: func(need Requirement) []string {
		return []string{fmt.Sprintf("singlestage:n=%d,functions=shuffle/cube0", nextPowerOfTwo(need.Endpoints))}
	},
	space: func(s *space) {
		s.offerFrames(s.ladder(1, func(width int) frame {
			return frame{name: fmt.Sprintf("singlestage:n=%d,functions=shuffle/cube0", 1<<width), holders: 1 << width}
		}))
	},
}

// functionSet joins each router to its images and its preimages.
type functionSet []perm.Function

// planSingleStage visits every router, since no formula counts the links that functions share.
func planSingleStage(a *arguments) (*graph.Blueprint, error) {
	n, p := a.count("n"), a.perRouter()
	texts := strings.Split(a.text("functions"), "/")
	if err := checkUniform(float64(n), p); err != nil {
		return nil, err
	}
	if named := float64(n) * float64(len(texts)); named > graph.MaxChannels/2 {
		return nil, unbuildable("its functions name %s links; the limit is %s", input.Figure(named), input.Figure(graph.MaxChannels/2))
	}
	var functions functionSet
	for i, text := range texts {
		f, err := perm.Compile(text, n)
		if err != nil && perm.IsFunction(text) {
			return nil, unbuildable("%v", err)
		}
		if err != nil {
			return nil, input.Errorf("singlestage: %w", err)
		}
		functions = append(functions, f)
		texts[i] = f.Name
	}
	a.respell("functions", strings.Join(texts, "/"))

	kinds := make([]alike, 2*len(functions)+1)
	functions.eachRow(n, func(_ int32, row []int32) {
		kinds[len(row)] = alike{kinds[len(row)].routers + 1, len(row), p}
	})
	traits := graph.Traits{Symmetries: functions.symmetries(n), Cuts: cuts(byNumber)}
	return wired(traits, countsOf(kinds...), onEach(p), func(link func(a, b int32)) {
		functions.eachRow(n, func(x int32, row []int32) {
			for _, y := range row {
				if x < y {
					link(x, y)
				}
			}
		})
	}), nil
}

// eachRow visits each router with its neighbours, without itself or repeats.
func (functions functionSet) eachRow(n int, visit func(x int32, row []int32)) {
	var row []int32
	for x := range int32(n) {
		row = row[:0]
		for _, f := range functions {
			for _, y := range [2]int32{f.Forward(x), f.Backward(x)} {
				if y != x && !slices.Contains(row, y) {
					row = append(row, y)
				}
			}
		}
		visit(x, row)
	}
}

func (functions functionSet) symmetries(n int) (symmetries []graph.Symmetry) {
	allAre := func(kinds ...string) bool {
		return !slices.ContainsFunc(functions, func(f perm.Function) bool {
			return !slices.ContainsFunc(kinds, func(kind string) bool { return strings.HasPrefix(f.Name, kind) })
		})
	}
	switch {
	case allAre("pm2", "shift", "identity"):
		return []graph.Symmetry{rotation(graph.Other, n, 1)}
	case allAre("cube", "exchange", "identity"):
		for bit := int32(1); bit < int32(n); bit *= 2 {
			symmetries = append(symmetries, graph.Symmetry{Map: func(r int32) int32 { return r ^ bit }})
		}
	case !slices.ContainsFunc(functions, func(f perm.Function) bool { return f.Name[0] == '(' }):
		// Flipping all bits turns each named function into itself or its inverse.
		return []graph.Symmetry{{Map: func(r int32) int32 { return int32(n) - 1 - r }}}
	}
	return symmetries
}
