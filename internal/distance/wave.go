package distance

// The strategy for high diameters. A batch's sources lie close together, so
// they cross the network as one thin wave. A group joins the search only when a
// group before it gets its first source, and leaves when it has them all. So it
// is visited about as often as its distances from the sources differ.

func (s *bitsetSearch) startWave() {
	for _, v := range s.frontier {
		s.join(v.slot / groupSize)
		s.touched = append(s.touched, v.slot/groupSize)
	}
	s.tallyFrontier(0)
}

// spreadWave lets in the groups that the next level may reach.
func (s *bitsetSearch) spreadWave() {
	for _, group := range s.touched {
		for _, next := range s.successors.of(group) {
			s.join(next)
		}
	}
	s.touched = s.touched[:0]
}
