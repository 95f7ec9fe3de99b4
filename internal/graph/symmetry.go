package graph

// SymmetryKind lets a routing say which symmetries it respects.
type SymmetryKind uint8

// The kinds of symmetry.
const (
	// Other is any automorphism. Only routings defined by distances respect it.
	Other SymmetryKind = iota
	// Shift adds 1 to one coordinate of a grid, modulo its size.
	Shift
	// Mirror reverses one coordinate of a grid.
	Mirror
	// Regroup maps whole groups to groups, and keeps each router's place in its group.
	Regroup
)

// Symmetry is one generating permutation of the routers.
type Symmetry struct {
	Kind SymmetryKind
	// Axis is the dimension that a Shift or a Mirror moves.
	Axis int
	Map  func(r int32) int32
}

// Orbits parts the routers into sets that look alike.
type Orbits struct {
	// Of gives each router's orbit.
	Of []int32
	// First gives each orbit's lowest router, ascending, and Size its routers' number.
	First, Size []int32
}

// OrbitsOf returns the orbits of the group that the symmetries generate.
func OrbitsOf(routers int, symmetries []Symmetry) Orbits {
	orbits := Orbits{Of: make([]int32, routers)}
	for r := range orbits.Of {
		orbits.Of[r] = -1
	}
	var queue []int32
	for first := range int32(routers) {
		if orbits.Of[first] >= 0 {
			continue
		}
		orbit := int32(len(orbits.First))
		orbits.Of[first] = orbit
		queue = append(queue[:0], first)
		for head := 0; head < len(queue) && len(queue) < routers; head++ {
			for _, symmetry := range symmetries {
				if image := symmetry.Map(queue[head]); orbits.Of[image] < 0 {
					orbits.Of[image] = orbit
					queue = append(queue, image)
				}
			}
		}
		orbits.First = append(orbits.First, first)
		orbits.Size = append(orbits.Size, int32(len(queue)))
	}
	return orbits
}
