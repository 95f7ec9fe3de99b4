package picture

import (
	"testing"

	"toposweep/internal/floorplan"
)

func TestOnTheFloorARingsLinksPassNoRouter(t *testing.T) {
	for _, name := range []string{"ring:n=6", "ring:n=8", "ring:n=12", "ring:n=20"} {
		for columns := 1; columns <= 4; columns++ {
			n := network(t, name)
			n.Plan = &floorplan.Plan{Size: floorplan.Point{X: float64(columns), Y: float64(n.Graph.Routers()/columns + 1)}}
			n.Plan.Boxes = func() []floorplan.Box { return nil }
			for r := range n.Graph.Routers() {
				n.Plan.At = append(n.Plan.At, floorplan.Point{X: float64(r%columns) + 0.5, Y: float64(r/columns) + 0.5})
			}
			svg := parse(t, n.SVG())
			radius := svg.all("router")[0].Children[1].Radius
			for _, link := range svg.all("link") {
				for r, router := range svg.routers() {
					if ends := link.ends(); router != ends[0] && router != ends[1] && passesWithin(link.curve(), router, radius) {
						t.Errorf("%s in %d columns: %s runs through router %d", name, columns, link.D, r)
					}
				}
			}
		}
	}
}

func passesWithin(curve bezier, p point, distance float64) bool {
	const steps = 200
	for i := range steps {
		if on, _ := curve.at(float64(i) / steps); on.distance(p) < distance {
			return true
		}
	}
	return false
}
