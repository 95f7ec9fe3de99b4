// Package booksim hands a design over to BookSim 2, as a configuration that it runs unchanged.
//
// The design is the one that flitsim simulates. Its network, VCs, delays and traffic each become
// the nearest settings that BookSim has, and every way in which those differ becomes a warning.
package booksim

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"toposweep/internal/demand"
	"toposweep/internal/flitsim"
	"toposweep/internal/traffic"
	"toposweep/internal/work"
)

// Design is a simulation, and what else is known of it.
type Design struct {
	Simulation flitsim.Config
	// Title heads the file, and Family is the topology's.
	Title, Family string
	// Flow is the traffic's calculated load, and Load what the endpoints offer, as in flitsim.Curve.
	Flow *traffic.Load
	Load float64
	// WiringPath is where BookSim is to find Export.Wiring, if it needs that. It must pass IsWord.
	WiringPath string
}

// Export is a design in BookSim's terms.
type Export struct {
	// Warnings say where BookSim's run differs from the design's.
	Warnings []string
	// Wiring is the text of a second file, for a network that BookSim has no topology for. Otherwise it is empty.
	Wiring string

	title    string
	settings strings.Builder
}

// exporter turns one design into an export.
type exporter struct {
	Design
	*Export
	network network
	// memory is nil unless the traffic goes to memory controllers.
	memory *demand.Memory
}

// New translates a design. It declines a network that is parted, or that no traffic enters.
func New(b work.Budget, d Design) (*Export, error) {
	if d.Flow.Offered == 0 {
		return nil, work.Decline("all of the traffic stays inside its domains")
	}
	memory, err := d.Simulation.Pattern.MemoryOn(b, d.Simulation.Graph)
	if err != nil {
		return nil, err
	}
	x := &exporter{Design: d, Export: &Export{title: d.Title}, memory: memory}
	if err := x.setNetwork(); err != nil {
		return nil, err
	}
	x.setChannels()
	x.setDelays()
	if err := x.setTraffic(b); err != nil {
		return nil, err
	}
	x.setRun()
	return x.Export, nil
}

// WriteConfig writes the configuration, with the warnings as comments.
func (e *Export) WriteConfig(w io.Writer) error {
	text := Comment(e.title)
	for _, warning := range e.Warnings {
		text += Comment("Warning: " + warning + ".")
	}
	_, err := io.WriteString(w, text+e.settings.String())
	return err
}

// Comment turns any text into lines that BookSim passes over.
func Comment(text string) string {
	var lines strings.Builder
	for line := range strings.Lines(text) {
		lines.WriteString("// " + strings.TrimRight(line, "\n") + "\n")
	}
	return lines.String()
}

func (e *Export) warn(format string, args ...any) {
	e.Warnings = append(e.Warnings, fmt.Sprintf(format, args...))
}

func (e *Export) section(remark string) { e.settings.WriteString("\n" + Comment(remark)) }

// set writes one setting. BookSim refuses a whole number where it expects a fraction.
func (e *Export) set(key string, value any) {
	if fraction, isFraction := value.(float64); isFraction {
		fraction, _ = strconv.ParseFloat(strconv.FormatFloat(fraction, 'g', 6, 64), 64)
		text := strconv.FormatFloat(fraction, 'f', -1, 64)
		if !strings.Contains(text, ".") {
			text += ".0"
		}
		value = text
	}
	fmt.Fprintf(&e.settings, "%s = %v;\n", key, value)
}

// setRun scales BookSim's periods and limits, which suit small routers, to the design's latency.
func (x *exporter) setRun() {
	const leastPeriod, leastLimit, latencies = 3000, 500, 10
	long := latencies * int(x.pathCycles()+float64(x.Simulation.Messages().Longest().Flits))
	x.section("The run")
	x.set("sim_type", "latency")
	x.set("sample_period", max(leastPeriod, long))
	x.set("warmup_periods", 1)
	x.set("latency_thres", float64(max(leastLimit, long)))
	x.set("deadlock_warn_timeout", max(leastLimit, long))
}
