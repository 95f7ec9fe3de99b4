package picture

import (
	"fmt"
	"math"
	"slices"
)

// loadRange holds the loads of the least and the most busy link. The colours span it, so that small differences show.
type loadRange struct{ least, most float64 }

func (r loadRange) isUneven() bool {
	const evenWithin = 1.001
	return r.most > evenWithin*r.least
}

// share says where in an uneven range a load lies, from 0 to 1.
func (r loadRange) share(load float64) float64 { return (load - r.least) / (r.most - r.least) }

// loadedLinks draws the live links, which are sorted by load, in bands of like load. A band is as bold as it would be
// with only the busier ones beside it, so a few busy links stand out, and a crowd of them does not blot the page.
func (p *painter) loadedLinks() {
	const bands = 8
	bandOf := func(s stroke) int { return int(math.Round(bands * p.loads.share(p.weight(s)))) }
	thin, _ := p.pen(p.alive)
	// Where capacities differ, a link's width tells of nothing else.
	alike := !slices.ContainsFunc(p.alive, func(s stroke) bool { return s.capacity != p.alive[0].capacity })
	band, width, opacity := -1, 0.0, 0.0
	for i, s := range p.alive {
		if bandOf(s) != band {
			band = bandOf(s)
			width, opacity = p.pen(p.alive[i:])
		}
		share := p.loads.share(p.weight(s))
		drawn := thin
		if alike {
			drawn = max(thin*(1+share/2), thin+share*(width-thin))
		}
		p.link(s, heat(share), drawn, min(max(opacity, 0.3)*math.Sqrt(max(s.capacity, 1)), 1))
	}
}

func loadText(load float64) string { return fmt.Sprintf("%.4g", load) }

func (p *painter) heatBar() {
	const width = 280.0
	left := point{pageWidth - margin - width - 12, p.bottom}
	p.printf(`<linearGradient id="heat">`)
	for i := range heatStops {
		share := float64(i) / float64(len(heatStops)-1)
		p.printf(`<stop offset="%g" stop-color="%s"/>`, share, heat(share))
	}
	p.printf(`</linearGradient>`)
	p.box(left.minus(point{0, 6}), point{width, 12}, "url(#heat)", "none")
	p.label(left.minus(point{10, 0}), "load of the busier direction, in link rates", textSize-1, "end", ink)
	if full := p.loads.share(1); 0 <= full && full <= 1 {
		at := left.plus(point{full * width, 0})
		p.line(at.minus(point{0, 9}), at.plus(point{0, 6}), ink, 1.5)
		p.label(at.minus(point{0, 17}), "full", textSize-2, "middle", ink)
	}
	p.bottom += 18
	for _, share := range []float64{0, 0.5, 1} {
		load := p.loads.least + share*(p.loads.most-p.loads.least)
		p.label(point{left.x + share*width, p.bottom}, loadText(load), textSize-2, "middle", muted)
	}
}

// heatStops darken steadily, so the order survives grey print and colour blindness.
var heatStops = [][3]float64{{176, 190, 208}, {240, 190, 80}, {235, 115, 55}, {190, 35, 85}, {75, 15, 95}}

func heat(share float64) string {
	at := share * float64(len(heatStops)-1)
	i := min(int(at), len(heatStops)-2)
	colour := "#"
	for k, low := range heatStops[i] {
		colour += fmt.Sprintf("%02x", int(math.Round(low+(heatStops[i+1][k]-low)*(at-float64(i)))))
	}
	return colour
}
