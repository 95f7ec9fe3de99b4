package bisection

import (
	"math/rand/v2"
	"slices"
)

// Coarsening: each node that is still alone joins the neighbouring cluster to
// which it has the most cost for that cluster's size, and clusters become the
// nodes of the next level. A split of a coarse level costs exactly what the
// split of the routers that it stands for does.

const (
	// clusterGrowth bounds a cluster's size, in mean nodes of its level.
	clusterGrowth = 4
	// shuffleWindow keeps the random order of visits within the cache.
	shuffleWindow = 1024
)

// coarsener is the memory that coarsening reuses.
type coarsener struct {
	// A cluster is named by one of its nodes. leader is -1 for a node that is still alone.
	leader, size   []int32
	shared, listed []int32
	// waiting holds, for each full cluster, another that gathers the nodes it turned away.
	waiting        []int32
	order          []int32
	first, sibling []int32
}

// cluster fills in l.parent, and returns the number of clusters.
func (c *coarsener) cluster(l *level, routers int, random *rand.Rand) int {
	n := l.nodes()
	c.leader, c.waiting = filled(c.leader, n, -1), filled(c.waiting, n, -1)
	c.size, c.shared = append(c.size[:0], l.size...), zeroed(c.shared, n)
	limit := int32(clusterGrowth * routers / n)
	for start := 0; start < n; start += shuffleWindow {
		c.order = resized(c.order, min(shuffleWindow, n-start))
		for i := range c.order {
			j := random.IntN(i + 1)
			c.order[i] = c.order[j]
			c.order[j] = int32(start + i)
		}
		for _, v := range c.order {
			if c.leader[v] >= 0 {
				continue
			}
			host := c.host(l, v, limit-l.size[v], random)
			c.leader[v], c.leader[host] = host, host
			if host != v {
				c.size[host] += l.size[v]
			}
		}
	}
	l.parent = resized(l.parent, n)
	clusters := 0
	for v, leader := range c.leader {
		if int(leader) == v {
			l.parent[v] = int32(clusters)
			clusters++
		}
	}
	for v, leader := range c.leader {
		l.parent[v] = l.parent[leader]
	}
	return clusters
}

// host picks the cluster that v joins, among those no larger than room. It may be v itself.
func (c *coarsener) host(l *level, v, room int32, random *rand.Rand) int32 {
	targets, cost := l.edges(v)
	listed, shared := c.listed[:0], c.shared
	for i, u := range targets {
		if leader := c.leader[u]; leader >= 0 {
			u = leader
		}
		if shared[u] == 0 {
			listed = append(listed, u)
		}
		shared[u] += cost[i]
	}
	c.listed = listed
	best, bestShared, bestSize := v, int64(0), int64(1)
	at := random.IntN(max(len(listed), 1)) // ties go to the first from a random place
	for range listed {
		u := listed[at]
		if size := c.size[u]; size <= room && int64(shared[u])*bestSize > bestShared*int64(size) {
			best, bestShared, bestSize = u, int64(shared[u]), int64(size)
		}
		shared[u] = 0
		if at++; at == len(listed) {
			at = 0
		}
	}
	if best != v || len(listed) > 2 {
		return best
	}
	// The leaves of a star, and nodes with no edges, can only join each other.
	full := int32(0)
	if len(listed) > 0 {
		full = listed[0]
	}
	if other := c.waiting[full]; other >= 0 && c.size[other] <= room {
		return other
	}
	c.waiting[full] = v
	return v
}

// contract makes coarse the level of fine's clusters.
func (c *coarsener) contract(fine, coarse *level, clusters int) {
	coarse.reset(clusters)
	c.first, c.sibling = filled(c.first, clusters, -1), resized(c.sibling, fine.nodes())
	for v, p := range fine.parent {
		c.sibling[v], c.first[p] = c.first[p], int32(v)
		coarse.weight[p] += fine.weight[v]
		coarse.size[p] += fine.size[v]
		coarse.bias[p] += fine.bias[v]
	}
	most := min(len(fine.targets), clusters*clusters)
	targets, cost := slices.Grow(coarse.targets, most), slices.Grow(coarse.cost, most)
	parent, shared, listed := fine.parent, zeroed(c.shared, clusters), resized(c.listed, clusters+1)
	for p := range int32(clusters) {
		found := 0
		shared[p] = 1 // so that edges within the cluster are never listed
		for v := c.first[p]; v >= 0; v = c.sibling[v] {
			fineTargets, fineCost := fine.edges(v)
			for i, u := range fineTargets {
				q := parent[u]
				before := shared[q]
				listed[found], shared[q] = q, before+fineCost[i]
				found += int(uint32(before-1) >> 31) // 1 if q is new; a branch here would be unpredictable
			}
		}
		shared[p] = 0
		degree := int32(0)
		for _, q := range listed[:found] {
			targets, cost = append(targets, q), append(cost, shared[q])
			degree += shared[q]
			shared[q] = 0
		}
		coarse.offsets[p+1], coarse.degree[p] = int32(len(targets)), degree
	}
	coarse.targets, coarse.cost, c.listed = targets, cost, listed
}
