package distance

// The strategy for high diameters. A batch's sources lie close together, so
// they cross the network as one thin wave. A group joins the search only when a
// group before it gets its first source, and leaves when it has them all. So it
// is visited about as often as its distances from the sources differ.

func (s *bitsetSearch) startWave() {
	clear(s.step.from)
	if !s.bipartite {
		clear(s.step.to)
	}
	for _, v := range s.frontier {
		s.step.from.add(v)
		s.join(s.groups[v.slot/groupSize].colour, only(v.slot/groupSize))
		s.touched = append(s.touched, v.slot/groupSize)
	}
	s.countFrontier()
	s.tally(0, s.step.from.has)
}

// spreadWave lets in the groups that the next level may reach.
func (s *bitsetSearch) spreadWave(colour uint8) {
	for _, group := range s.touched {
		s.join(colour, s.nextGroups.of(group)...)
	}
	s.touched = s.touched[:0]
}
