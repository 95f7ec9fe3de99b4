package invent

import "slices"

// draft is a lift by a table, which may have loops and parallel links. Each voltage has its number in i, and router (v, x) is v order + x.
type draft struct {
	group  *table
	degree int
	darts  []dart
}

func randomDraft(t *table, base, degree int, random *stream) draft {
	const unpairedOneIn = 12
	d := draft{t, degree, make([]dart, base*degree)}
	for pair := range slices.Chunk(random.shuffled(len(d.darts)), 2) {
		first, last := pair[0], pair[len(pair)-1]
		if random.below(unpairedOneIn) == 0 {
			d.joinAtRandom(first, first, random)
			first = last
		}
		d.joinAtRandom(first, last, random)
	}
	return d
}

func draftOf(l *lift) draft {
	d := draft{l.tabled(), l.degree, slices.Clone(l.darts)}
	for i, own := range l.darts {
		d.darts[i].voltage = element{i: int32(l.number(own.voltage))}
	}
	return d
}

func (d draft) base() int { return len(d.darts) / d.degree }

func (d draft) routers() int { return d.base() * d.group.order }

func (d draft) voltage(dart int) int { return int(d.darts[dart].voltage.i) }

func (d draft) join(a, b int32, voltage int) {
	d.darts[b] = dart{a, a / int32(d.degree), element{i: int32(d.group.inverse(voltage))}}
	d.darts[a] = dart{b, b / int32(d.degree), element{i: int32(voltage)}}
}

func (d draft) joinAtRandom(a, b int32, random *stream) {
	voltage := random.below(d.group.order)
	for a == b && d.group.times(voltage, voltage) != 0 {
		voltage = random.below(d.group.order)
	}
	d.join(a, b, voltage)
}

// varied has another voltage on one link.
func (d draft) varied(random *stream) draft {
	d.darts = slices.Clone(d.darts)
	a := int32(random.below(len(d.darts)))
	d.joinAtRandom(a, d.darts[a].mate, random)
	return d
}

// halved draws a draft of which this is a double cover. It is the same draft if there is none.
func (d draft) halved(random *stream) draft {
	half, number := d.group.halved(random)
	if half == nil {
		return d
	}
	d.group, d.darts = half, slices.Clone(d.darts)
	for i := range d.darts {
		d.darts[i].voltage.i = int32(number[d.voltage(i)])
	}
	return d
}

// lift needs a draft without loops and parallel links.
func (d draft) lift() *lift {
	g, number := d.group.asGroup()
	l := newLift(form{d.base(), g}, d.degree)
	for i, own := range d.darts {
		own.voltage = l.elements[number[d.voltage(i)]]
		l.darts[i] = own
	}
	return l
}
