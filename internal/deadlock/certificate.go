package deadlock

import (
	"bufio"
	"cmp"
	"fmt"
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
func (c *ChainChecker) WriteCertificate(w io.Writer, verdict ChainVerdict, comment string) error {
	out := certificate{subject: c.kind.subject, Writer: bufio.NewWriterSize(w, 1<<16), shares: verdict.Shares}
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
func (c *ChainChecker) CheckRoutes(verdict ChainVerdict) error {
	return c.kind.checkRoutes(verdict.Shares)
}

func (s *subject) checkRoutes(shares []routing.Share) error {
	type key struct {
		routing.Routing
		shares string
	}
	return graph.Derived(s.g, key{s.r, fmt.Sprint(shares)}, func() error { return routing.CheckRoutes(s.Context, s.g, s.r, shares) })
}

// certificate is a file that is being written. Its Writer keeps the first error for Flush.
type certificate struct {
	*subject
	*bufio.Writer
	shares []routing.Share
}

func (c certificate) checkSize(channels int) error {
	last := c.shares[len(c.shares)-1]
	vcs := last.Offset + last.Lanes.FirstVC(int32(last.Lanes.Count()))
	if rows := int64(channels) * int64(vcs); rows > maxCertificateRows {
		return input.Errorf("the certificate would have up to %s rows, and the limit is %s; take fewer VCs",
			humanize.Comma(rows), humanize.Comma(maxCertificateRows))
	}
	return nil
}

// writeRanks ranks each kind of message above the one before it.
func (c certificate) writeRanks() error {
	if err := c.checkSize(c.g.Channels()); err != nil {
		return err
	}
	var ranked rankedLanes
	base := int64(0)
	for kind, share := range c.shares {
		if kind == 0 || share.Lanes != c.shares[kind-1].Lanes {
			var err error
			if ranked, err = c.rank(share.Lanes); err != nil {
				return err
			}
		}
		if kind == 0 {
			_, _ = c.WriteString("from,to,link,vc,rank,escape\n")
		}
		c.writeShare(share, ranked, base)
		base += ranked.limit
	}
	return c.Context.Err()
}

// rankedLanes is a proof with its audited ranks. taken has the lanes that packets take, if listed is set.
type rankedLanes struct {
	proof
	ranking
	taken  []vertex
	listed bool
}

func (c certificate) rank(lanes routing.Lanes) (rankedLanes, error) {
	known, err := c.settled()
	if err != nil {
		return rankedLanes{}, err
	}
	ranked := rankedLanes{proof: known.proofFor(lanes.Count())}
	record := newWaits()
	if ranked.method == ByEnumeration || c.checkRoutes(c.shares) == nil {
		record = c.enumerate(lanes.Count(), known.longest, math.Inf(1))
	}
	records := []*waits{record}
	if ranked.listed = record.complete; ranked.listed {
		ranked.taken = record.fold(lanes).nodes
		slices.SortFunc(ranked.taken, func(a, b vertex) int { return cmp.Or(cmp.Compare(a.channel, b.channel), cmp.Compare(a.class, b.class)) })
	} else {
		records = append(records, c.atRim(lanes))
	}
	ranked.ranking, err = c.auditedRanks(ranked.proof, lanes, records...)
	return ranked, err
}

// writeShare lists the lanes that packets take, or all lanes where the routes are too many to export.
func (c certificate) writeShare(share routing.Share, ranked rankedLanes, base int64) {
	var tail []byte
	write := func(channel, lane int32) {
		tail = append(tail[:0], ",,false\n"...)
		if ranked.isEscape(lane) {
			tail = strconv.AppendInt(tail[:1], base+ranked.of(channel, ranked.lane(lane)), 10)
			tail = append(tail, ",true\n"...)
		}
		c.writeLane(channel, &share, lane, tail)
	}
	if ranked.listed {
		for _, lane := range ranked.taken {
			write(lane.channel, lane.class)
		}
		return
	}
	for channel := range int32(c.g.Channels()) {
		if channel%(1<<16) == 0 && c.Context.Err() != nil {
			return
		}
		for lane := range int32(share.Lanes.Count()) {
			write(channel, lane)
		}
	}
}

func (c certificate) writeWitness(packets []Blocked) error {
	if packets[0].Channel == Injection {
		return input.Errorf("the deadlock is on an endpoint's own links, and a certificate lists only channels between routers")
	}
	if err := c.checkSize(len(packets)); err != nil {
		return err
	}
	header := "from,to,link,vc,source,destination"
	if c.traits.ByEndpoint {
		header += ",endpoint"
	}
	if len(c.shares) > 1 {
		header += ",message"
	}
	_, _ = c.WriteString(header + "\n")
	for _, p := range packets {
		share := &c.shares[p.Kind]
		tail := "," + strconv.Itoa(int(p.Source)) + "," + strconv.Itoa(int(p.Destination))
		if c.traits.ByEndpoint {
			tail += "," + strconv.Itoa(int(p.Endpoint))
		}
		if len(c.shares) > 1 {
			tail += "," + share.Message
		}
		c.writeLane(p.Channel, share, share.Lanes.OfVC(p.VC-share.Offset), []byte(tail+"\n"))
	}
	return nil
}

// writeLane writes from, to, link and vc for each VC of a lane, and the same tail after each.
func (c certificate) writeLane(channel int32, share *routing.Share, lane int32, tail []byte) {
	from, to := c.g.Sources()[channel], c.g.Targets[channel]
	firstLink, _ := c.g.Between(from, to)
	for vc, end := share.Lanes.FirstVC(lane), share.Lanes.FirstVC(lane+1); vc < end; vc++ {
		row := c.AvailableBuffer()
		for _, number := range [...]int32{from, to, channel - firstLink} {
			row = append(strconv.AppendInt(row, int64(number), 10), ',')
		}
		row = strconv.AppendInt(row, int64(share.Offset+vc), 10)
		_, _ = c.Write(append(row, tail...))
	}
}
