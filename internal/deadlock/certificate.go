package deadlock

import (
	"bufio"
	"cmp"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"toposweep/internal/graph"
	"toposweep/internal/input"
	"toposweep/internal/routing"
)

// maxCertificateRows keeps a certificate to some gigabytes.
const maxCertificateRows = 500_000_000

// WriteCertificate writes, as CSV, the evidence for a verdict that came from Explain: the
// ranks if it is Free, and the witness if it is Deadlock. Both have a row for each VC of a lane.
// The comment goes on the first line.
func (c *Checker) WriteCertificate(w io.Writer, verdict Verdict, comment string) error {
	out := certificate{subject: c.subject, Writer: bufio.NewWriterSize(w, 1<<16), lanes: verdict.Lanes}
	_, _ = out.WriteString("# " + strings.Join(strings.Fields(comment), " ") + "\n")
	var err error
	switch verdict.Outcome {
	case Free:
		err = out.writeRanks()
	case Deadlock:
		err = out.writeWitness(slices.Concat(verdict.Cycle, verdict.Others))
	default:
		err = input.Errorf("an unknown verdict has no certificate")
	}
	if err != nil {
		return err
	}
	return out.Flush()
}

// CheckRoutes says why the routes that a verdict's certificate is for cannot be exported, or returns nil.
func (c *Checker) CheckRoutes(verdict Verdict) error { return c.checkRoutes(verdict.Lanes) }

func (s *subject) checkRoutes(lanes routing.Lanes) error {
	type key struct {
		routing.Routing
		routing.Lanes
	}
	return graph.Derived(s.g, key{s.r, lanes}, func() error { return routing.CheckRoutes(s.Context, s.g, s.r, lanes) })
}

// certificate is a file that is being written. Its Writer keeps the first error for Flush.
type certificate struct {
	*subject
	*bufio.Writer
	lanes routing.Lanes
}

func (c certificate) checkSize(channels int) error {
	if rows := int64(channels) * int64(c.lanes.FirstVC(int32(c.lanes.Count()))); rows > maxCertificateRows {
		return input.Errorf("the certificate would have up to %s rows, and the limit is %s; take fewer VCs",
			humanize.Comma(rows), humanize.Comma(maxCertificateRows))
	}
	return nil
}

// writeRanks lists the lanes that packets take, or all lanes where the routes are too many to export.
func (c certificate) writeRanks() error {
	if err := c.checkSize(c.g.Channels()); err != nil {
		return err
	}
	known, err := c.settled()
	if err != nil {
		return err
	}
	p := known.proofFor(c.lanes.Count())
	record := newWaits()
	if p.method == ByEnumeration || c.checkRoutes(c.lanes) == nil {
		record = c.enumerate(c.lanes.Count(), known.longest, math.Inf(1))
	}
	records := []*waits{record}
	if !record.complete {
		records = append(records, c.atRim(c.lanes))
	}
	ranks, err := c.auditedRanks(p, c.lanes, records...)
	if err != nil {
		return err
	}
	_, _ = c.WriteString("from,to,link,vc,rank,escape\n")
	var tail []byte
	write := func(channel, lane int32) {
		tail = append(tail[:0], ",,false\n"...)
		if p.isEscape(lane) {
			tail = strconv.AppendInt(tail[:1], ranks.of(channel, p.lane(lane)), 10)
			tail = append(tail, ",true\n"...)
		}
		c.writeLane(channel, lane, tail)
	}
	if record.complete {
		taken := record.fold(c.lanes).nodes
		slices.SortFunc(taken, func(a, b vertex) int { return cmp.Or(cmp.Compare(a.channel, b.channel), cmp.Compare(a.class, b.class)) })
		for _, lane := range taken {
			write(lane.channel, lane.class)
		}
		return nil
	}
	for channel := range int32(c.g.Channels()) {
		if channel%(1<<16) == 0 && c.Context.Err() != nil {
			return c.Context.Err()
		}
		for lane := range int32(c.lanes.Count()) {
			write(channel, lane)
		}
	}
	return nil
}

func (c certificate) writeWitness(packets []Blocked) error {
	if err := c.checkSize(len(packets)); err != nil {
		return err
	}
	header := "from,to,link,vc,source,destination"
	if c.traits.ByEndpoint {
		header += ",endpoint"
	}
	_, _ = c.WriteString(header + "\n")
	for _, p := range packets {
		tail := "," + strconv.Itoa(int(p.Source)) + "," + strconv.Itoa(int(p.Destination))
		if c.traits.ByEndpoint {
			tail += "," + strconv.Itoa(int(p.Endpoint))
		}
		c.writeLane(p.Channel, c.lanes.OfVC(p.VC), []byte(tail+"\n"))
	}
	return nil
}

// writeLane writes from, to, link and vc for each VC of a lane, and the same tail after each.
func (c certificate) writeLane(channel, lane int32, tail []byte) {
	from, to := c.g.Sources()[channel], c.g.Targets[channel]
	firstLink, _ := c.g.Between(from, to)
	for vc := c.lanes.FirstVC(lane); vc < c.lanes.FirstVC(lane+1); vc++ {
		row := c.AvailableBuffer()
		for _, number := range [...]int32{from, to, channel - firstLink} {
			row = append(strconv.AppendInt(row, int64(number), 10), ',')
		}
		row = strconv.AppendInt(row, int64(vc), 10)
		_, _ = c.Write(append(row, tail...))
	}
}
