package routing

import (
	"bufio"
	"strconv"
)

// write writes the rows of one hop, one for each VC that it may take.
func (l *routeLister) write(out *bufio.Writer, at Packet, hop Hop) error {
	number := func(row []byte, value int32) []byte { return append(strconv.AppendInt(row, int64(value), 10), ',') }
	firstLink, _ := l.g.Between(at.Router, hop.Router)
	for vc, end := l.share.VCs(hop.Class); vc < end; vc++ {
		row := number(number(out.AvailableBuffer(), at.Router), l.destination)
		row = append(l.appendState(row, at), ',')
		row = number(number(number(row, hop.Router), hop.Channel-firstLink), vc)
		row = append(l.appendState(row, l.stateOf(hop.Packet)), ',')
		row = strconv.AppendBool(number(row, hop.Weight), l.traits.Adaptive)
		if l.traits.ByEndpoint {
			row = strconv.AppendInt(append(row, ','), int64(l.endpoint), 10)
		}
		if l.share.Message != "" {
			row = append(row, ","+l.share.Message+","+l.share.Answer...)
		}
		if _, err := out.Write(append(row, '\n')); err != nil {
			return err
		}
	}
	return nil
}

// appendState names all that a packet remembers, as in class1.via5.
func (l *routeLister) appendState(row []byte, p Packet) []byte {
	switch {
	case p.Class == None:
		return append(row, newState...)
	case p.Arrived(l.destination):
		return append(row, doneState...)
	}
	field := func(name string, value int32) { row = strconv.AppendInt(append(row, name...), int64(value), 10) }
	field("class", p.Class)
	if p.Via != None {
		field(".via", p.Via)
	}
	if p.Phase != 0 {
		field(".phase", int32(p.Phase))
	}
	if p.Note != 0 {
		field(".note", int32(p.Note))
	}
	return row
}
