package routing

import (
	"toposweep/internal/graph"
	"toposweep/internal/input"
	"toposweep/internal/opensm"
	"toposweep/internal/work"
)

const lftsName = "lfts"

func parseLFTs(dir, path string) (Spec, error) {
	if path == "" {
		return Spec{}, input.Errorf("routing lfts needs a file, as in lfts:opensm-lfts.dump")
	}
	text, err := input.ReadText(dir, path, input.MaxDataBytes)
	if err != nil {
		return Spec{}, err
	}
	dump, err := opensm.Read(string(text))
	if err != nil {
		return Spec{}, input.Errorf("%s: %w", path, err)
	}
	name := lftsName + ":" + path
	return Spec{
		name: name, summary: "OpenSM's forwarding tables in " + path, needs: "the ibnetdiscover dump of the tables' fabric",
		applies: func(t *graph.Traits) bool { return t.Fabric != nil }, digest: input.Digest(text),
		caveat: "forwarding tables do not say which virtual lane a path takes, so the verdict is for one lane, and an engine that parts paths by lane, such as lash or dfsssp, may be free all the same",
		build: func(g *graph.Graph, _ site) (Routing, error) {
			tables, err := dump.On(g)
			if work.IsDeclined(err) {
				return nil, err
			}
			if err != nil {
				return nil, input.Errorf("%s: %w", path, err)
			}
			return &lfts{g: g, name: name, tables: tables}, nil
		},
	}, nil
}

// lfts follows a subnet's tables. Where an endpoint has several LIDs, a packet's phase says which it is for.
type lfts struct {
	tableless
	g      *graph.Graph
	name   string
	tables *opensm.Tables
}

func (l *lfts) Traits() Traits {
	return Traits{Name: l.name, Classes: 1, Phases: l.tables.Paths, Starts: l.tables.Paths, ByEndpoint: true}
}

func (l *lfts) Next(hops []Hop, at Packet, goal *Goal) []Hop {
	channel, ok := l.tables.Channel(at.Router, goal.Endpoint(), int(at.Phase))
	if !ok {
		return hops
	}
	return append(hops, Hop{Channel: channel, Weight: 1, Packet: Packet{Router: l.g.Targets[channel], Via: None, Phase: at.Phase}})
}
