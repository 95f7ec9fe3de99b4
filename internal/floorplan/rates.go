package floorplan

import "toposweep/internal/graph"

// splitByRate parts each run into one for each rate that its links have.
func (p *Plan) splitByRate(g *graph.Graph) {
	for i := range p.Runs {
		p.Runs[i].Rate = 1
	}
	if g.ChannelClass == nil {
		return
	}
	var runs []Run
	known := map[Run]int32{}
	for channel, run := range p.RunOf {
		kind := Run{Metres: p.Runs[run].Metres, Rate: g.ChannelRate(int32(channel))}
		if _, ok := known[kind]; !ok {
			known[kind] = int32(len(runs))
			runs = append(runs, kind)
		}
		p.RunOf[channel] = known[kind]
		runs[known[kind]].Channels++
	}
	for i := range runs {
		runs[i].Links = runs[i].Channels
		if !g.OneWay {
			runs[i].Links /= 2
		}
	}
	p.Runs = runs
}

// countCopies makes the tallies those of the whole machine. The drops are every rail network's already.
func (p *Plan) countCopies(g *graph.Graph) {
	multiply := func(runs []Run, times int) {
		for i := range runs {
			runs[i].Links *= int64(times)
			runs[i].Channels *= int64(times)
		}
	}
	multiply(p.Runs, g.Copies())
	multiply(p.Drops, g.PlaneCount())
}
