// The worst case with domains. The matchings do not know that two endpoints of one domain never load
// the network, so they give a bound. A permutation is then made to suit, and its true load is measured:
// if that meets the bound, no permutation is worse.
//
// Under rail networks, all of a domain may send to one rail. So a channel's matching has
// the senders of every rail, and the receivers of one.

package traffic

import (
	"errors"

	"toposweep/internal/demand"
	"toposweep/internal/graph"
	"toposweep/internal/routing"
)

// railTargets takes only the attacks that count senders and receivers apart.
func (s subject) railTargets(paths routing.Paths) (*targets, error) {
	if paths == routing.EveryShortestHop || paths == routing.UpThenDown {
		if t, err := attackTree(s); !errors.Is(err, errUnfit) {
			return t, err
		}
	}
	if paths == routing.EveryShortestHop {
		return attackShortest(s)
	}
	return attackByEnumeration(s)
}

// InDomains sets the endpoints in a domain, and returns a.
func (a *Adversary) InDomains(size int) *Adversary {
	a.domain = max(size, a.g.RailCount())
	return a
}

// IsBound reports whether domains make the adversary's figures mere bounds, until an attack meets them.
func (a *Adversary) IsBound() bool {
	if a.domain == 1 {
		return false
	}
	g := a.g
	for e := int32(1); int(e) < g.Endpoints(); e++ {
		if g.DomainOf(e, a.domain) == g.DomainOf(e-1, a.domain) && g.SendAt[e] != g.SendAt[e-1] {
			return true
		}
	}
	return g.RailCount() > 1 || a.r.Traits().Detour != nil || g.AsBuilt().Stages != nil
}

// verified measures an attack, if domains may have weakened it.
func (a *Adversary) verified(attack Attack, partners []int32) (Attack, error) {
	isBound := a.IsBound()
	if isBound {
		leaveDomains(a.g, a.domain, partners)
	}
	attack.Pattern = demand.Adversary.InDomains(a.domain).WithPartners(partners)
	if !isBound {
		return attack, nil
	}
	load, err := job{b: a.b, g: a.g, share: &attack.share}.measure(a.r, attack.Pattern)
	if err != nil {
		return Attack{}, err
	}
	attack.Exact = attack.Exact && load.Exact && load.Max >= attack.Load*(1-Attained)
	attack.Load, attack.Measured = load.Max, load
	return attack, nil
}

// Attained is the share by which rounding may leave a measured load short of a bound that it meets.
const Attained = 1e-9

// leaveDomains swaps partners among the senders of a router, which keeps every route, until as few as it can stay in their domains.
func leaveDomains(g *graph.Graph, size int, partners []int32) {
	stays := func(source, destination int32) bool { return g.DomainOf(source, size) == g.DomainOf(destination, size) }
	sendersOn := make([][]int32, g.Routers())
	for e, r := range g.SendAt {
		sendersOn[r] = append(sendersOn[r], int32(e))
	}
	for _, senders := range sendersOn {
		for _, a := range senders {
			for i := 0; i < len(senders) && stays(a, partners[a]); i++ {
				if b := senders[i]; !stays(a, partners[b]) && !stays(b, partners[a]) {
					partners[a], partners[b] = partners[b], partners[a]
				}
			}
		}
	}
}

// EndpointLoads returns the most that any permutation puts on an endpoint's link to the network, or on
// a shared medium, and the most on a link to a domain's switch.
func (a *Adversary) EndpointLoads() (network, domain float64) {
	g := a.g
	n, rails := g.Endpoints(), g.RailCount()
	if g.Medium {
		return float64(n), min(1, float64(a.domain-1))
	}
	if a.domain == 1 || n == 1 {
		return 1, 0
	}
	if g.DomainOf(0, a.domain) == g.DomainOf(int32(n-1), a.domain) {
		return 0, 1
	}
	if rails == 1 {
		return 1, 1
	}
	// A gateway serves as many of the endpoints beside it as its rail has receivers outside the domain. The last domain may be the smallest.
	smallest := (n-1)%a.domain + 1
	served := min(rails, (n-smallest)/rails)
	// It can also receive from its own domain, if that has a sender to spare.
	arriving := min(served, rails-1)
	if smallest > arriving+1 {
		arriving++
	}
	if servedInWhole := min(rails-1, (n-a.domain)/rails); a.domain > servedInWhole+1 {
		arriving = max(arriving, servedInWhole+1)
	}
	return float64(served), float64(arriving)
}
