package cli

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"toposweep/internal/flitsim"
	"toposweep/internal/protocol"
	"toposweep/internal/review"
	"toposweep/internal/study"
	"toposweep/internal/timing"
)

// simulated is what the simulate command prints. A figure that is not known is nil.
type simulated struct {
	Topology    string            `json:"topology"`
	Routing     string            `json:"routing"`
	VCs         int               `json:"vcs"`
	BufferFlits int               `json:"buffer_flits"`
	PacketFlits int               `json:"packet_flits"`
	Switching   string            `json:"switching"`
	Technology  string            `json:"technology"`
	Traffic     string            `json:"traffic"`
	CycleNs     float64           `json:"cycle_ns"`
	Protocol    *string           `json:"protocol"`
	Messages    protocol.Messages `json:"messages,omitempty"`

	Saturation     *float64 `json:"saturation"`
	SaturationGbps *float64 `json:"saturation_gbps"`
	// TransactionsPerUs is what an endpoint starts at saturation, under a protocol.
	TransactionsPerUs *float64 `json:"transactions_per_us,omitempty"`
	Deadlocked        bool     `json:"deadlocked"`
	// Cycle is the first circular wait that was found.
	Cycle  []flitsim.Wait   `json:"cycle"`
	Points []simulatedPoint `json:"points"`

	// MatrixLoad is the load at which a matrix with a unit has its own rates.
	MatrixLoad *float64 `json:"matrix_load,omitempty"`
	Notes      []string `json:"notes,omitempty"`

	recover bool
}

type simulatedPoint struct {
	Offered       float64  `json:"offered"`
	Accepted      float64  `json:"accepted"`
	LatencyCycles *float64 `json:"latency_cycles"`
	LatencyError  *float64 `json:"latency_error_cycles"`
	LatencyNs     *float64 `json:"latency_ns"`
	Packets       int64    `json:"packets"`
	Saturated     bool     `json:"saturated"`
	Deadlocked    bool     `json:"deadlocked"`
	Cycles        int64    `json:"cycles"`
	FlitHops      int64    `json:"flit_hops"`
	Dropped       int64    `json:"dropped_packets"`
	WastedHops    int64    `json:"wasted_flit_hops"`
}

func newSimulated(d *study.Design, c flitsim.Config, limit flitsim.Limit, points []flitsim.Point) *simulated {
	s := &simulated{
		Topology: d.Shape.String(), Routing: d.Routing.Name(), VCs: c.VCs, BufferFlits: c.BufferFlits,
		PacketFlits: c.PacketFlits, Switching: string(c.Switching), Technology: d.Technology.Name(),
		Traffic: d.Traffic.Name(), CycleNs: timing.Of(d.Technology).On(&c.Graph.Traits).CycleNs, Cycle: limit.Deadlock, recover: c.Recover,
	}
	if !c.Protocol.IsNone() {
		s.Protocol, s.Messages = new(c.Protocol.Name()), c.Messages()
	}
	if limit.Load > 0 {
		s.Saturation, s.SaturationGbps = &limit.Load, new(limit.Load*c.Graph.Gbps(d.Technology.LinkGbps()))
	}
	if limit.Load > 0 && s.Messages != nil {
		const nsPerUs = 1000
		s.TransactionsPerUs = new(*s.SaturationGbps * nsPerUs / float64(s.Messages.Flits()*c.FlitBits))
	}
	for _, p := range points {
		point := simulatedPoint{
			Offered: p.Offered, Accepted: p.Accepted, Packets: p.Packets, Saturated: p.Saturated, Deadlocked: p.Deadlock != nil,
			Cycles: p.Cycles, FlitHops: p.FlitHops, Dropped: p.Dropped, WastedHops: p.WastedHops,
		}
		if p.Packets > 0 {
			point.LatencyCycles, point.LatencyNs = &p.Latency, new(p.Latency*s.CycleNs)
		}
		if p.Packets >= flitsim.PacketsForInterval {
			point.LatencyError = &p.LatencyError
		}
		s.Points = append(s.Points, point)
		if s.Cycle == nil {
			s.Cycle = p.Deadlock
		}
	}
	s.Deadlocked = s.Cycle != nil
	return s
}

func (s *simulated) title() string {
	lengths := []string{"packets of " + review.Count(s.PacketFlits, "flit")}
	if s.Messages != nil {
		lengths = nil
	}
	for _, message := range s.Messages {
		lengths = append(lengths, fmt.Sprintf("each %s of %s", message.Name, review.Count(message.Flits, "flit")))
	}
	return fmt.Sprintf("%s, %s routing, %s traffic\n%s of %s, %s, %s",
		s.Topology, s.Routing, s.Traffic, review.Count(s.VCs, "VC"), review.Count(s.BufferFlits, "flit"),
		strings.Join(lengths, ", "), s.Switching)
}

func (s *simulated) print(w io.Writer) {
	fmt.Fprintf(w, "%s\nIn %s, a cycle is %s ns. Loads are in flits per endpoint and cycle.\n", s.title(), s.Technology, review.Text(s.CycleNs))
	if s.Messages != nil {
		fmt.Fprintf(w, "They count all kinds of message. Latency is the mean of one message; a whole transaction takes %d times as long.\n", len(s.Messages))
	}
	fmt.Fprintln(w)
	t := newTable(w, "offered", "accepted", "latency (cycles)", "95% interval", "latency (ns)", "")
	known := func(format string, value *float64) string {
		if value == nil {
			return "-"
		}
		return fmt.Sprintf(format, *value)
	}
	for _, p := range s.Points {
		t.AppendRow([]any{
			fmt.Sprintf("%#.3g", p.Offered), fmt.Sprintf("%#.3g", p.Accepted),
			known("%.1f", p.LatencyCycles), known("±%.1f", p.LatencyError), known("%.1f", p.LatencyNs), p.remark(),
		})
	}
	alignRight(t, 1, 2, 3, 4, 5)
	t.Render()
	if s.Saturation != nil {
		fmt.Fprintf(w, "\nSaturation: %v flits per endpoint and cycle, or %s Gb/s an endpoint.\n", *s.Saturation, review.Text(*s.SaturationGbps))
	}
	if s.TransactionsPerUs != nil {
		fmt.Fprintf(w, "That is %s transactions a µs for each.\n", review.Text(*s.TransactionsPerUs))
	}
	s.printMatrix(w)
	if s.Deadlocked {
		s.printDeadlock(w)
	}
}

func (p simulatedPoint) remark() string {
	var remarks []string
	switch {
	case p.Deadlocked && p.Dropped == 0:
		return "deadlocked by cycle " + review.Text(p.Cycles)
	case p.Saturated:
		remarks = append(remarks, "past saturation")
	case p.Packets == 0:
		remarks = append(remarks, "no packet was measured: raise --cycles")
	}
	if p.Dropped > 0 {
		remarks = append(remarks, fmt.Sprintf("%s sent again, %.2g%% of flit-hops wasted",
			review.Count(p.Dropped, "packet"), 100*float64(p.WastedHops)/float64(p.FlitHops)))
	}
	return strings.Join(remarks, "; ")
}

func (s *simulated) printDeadlock(w io.Writer) {
	fmt.Fprintf(w, "\nDeadlock: a packet in each of these %d channels waits for the next, and the last for the first.\n", len(s.Cycle))
	for _, wait := range s.Cycle {
		line := fmt.Sprintf("  %s, VC %d", linkName(strconv.Itoa(int(wait.From)), strconv.Itoa(int(wait.To)), wait.EndpointLink), wait.VC)
		if wait.Message != "" {
			line += ", " + wait.Message
		}
		fmt.Fprintln(w, line)
	}
	if s.recover {
		return
	}
	if s.Saturation != nil {
		fmt.Fprintln(w, "A run that deadlocks counts as saturated. A longer one may deadlock at a lower load.")
	}
	fmt.Fprintln(w, "Try more --vcs, another --routing, or --recover.")
}
