package search

import "hash/maphash"

// index finds candidates by name. Its map has no pointers, so the garbage collector passes over it.
type index struct {
	seeds  [2]maphash.Seed
	blocks [][]candidate
	places map[nameKey]place
}

// nameKey has enough bits that no two names share one.
type nameKey [2]uint64

type place struct{ block, at int32 }

func newIndex() *index {
	return &index{seeds: [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}, places: map[nameKey]place{}}
}

func (x *index) keyOf(name string) nameKey {
	return nameKey{maphash.String(x.seeds[0], name), maphash.String(x.seeds[1], name)}
}

// find returns nil for an unknown name.
func (x *index) find(name string) *candidate {
	p, known := x.places[x.keyOf(name)]
	if !known {
		return nil
	}
	return &x.blocks[p.block][p.at]
}

// add gives a family the candidates of a block, but for those that it has already, and returns them.
func (x *index) add(f *family, block []candidate) (added []*candidate) {
	number := int32(len(x.blocks))
	x.blocks = append(x.blocks, block)
	for i := range block {
		c := &block[i]
		if known := x.find(c.name); known != nil && known.family == f {
			continue
		}
		c.family = f
		x.places[x.keyOf(c.name)] = place{number, int32(i)}
		added = append(added, c)
	}
	return added
}
