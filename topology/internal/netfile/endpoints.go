package netfile

import (
	"bufio"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"toposweep/internal/graph"
	"toposweep/internal/input"
)

// Endpoints are attributes of a router: "endpoints" counts them, and where
// their numbers do not follow the routers', "sends" and "receives" list them.
// GraphML and DOT have attributes; other formats keep them in notes.
const (
	endpointsKey = "endpoints"
	sendsKey     = "sends"
	receivesKey  = "receives"
)

// unnamed stands for a count that the file does not give.
const unnamed = -1

// attachments is what a file says about endpoints.
type attachments struct {
	counts map[int32]int32
	// everywhere is the count of routers that are not in counts.
	everywhere      int32
	sends, receives []attachment
	// endpointNames is by the numbers in sends.
	endpointNames []string
	// endpointRates is too, in Gb/s, and 0 where it is not given.
	endpointRates []float64
}

type attachment struct {
	endpoint, router int32
	line             int
}

// readCount gives unnamed for NaN, which igraph writes for a number that is not set.
func readCount(line int, text string) (int32, error) {
	if strings.EqualFold(text, "nan") {
		return unnamed, nil
	}
	count, ok := wholeNumber(input.PlainName(strings.TrimSpace(text)))
	if !ok || count > graph.MaxEndpoints {
		return 0, input.AtLine(line, "expected a number of endpoints from 0 to %d, got %.40q", graph.MaxEndpoints, text)
	}
	return int32(count), nil
}

// setAttribute takes in a router's attribute if it is its label, or is about endpoints.
func (d *draft) setAttribute(line int, router int32, key, value string) (err error) {
	if key == sendsKey || key == receivesKey {
		const attachmentBytes = 48
		if err := d.hold(attachmentBytes * int64(1+strings.Count(value, "/"))); err != nil {
			return err
		}
	}
	switch key {
	case labelKey:
		d.labels[router] = strings.Clone(value)
	case endpointsKey:
		d.counts[router], err = readCount(line, value)
	case sendsKey:
		d.sends, err = appendAttachments(d.sends, line, router, value)
	case receivesKey:
		d.receives, err = appendAttachments(d.receives, line, router, value)
	}
	return err
}

func appendAttachments(list []attachment, line int, router int32, value string) ([]attachment, error) {
	for word := range strings.FieldsFuncSeq(value, func(r rune) bool { return r == '/' }) {
		endpoint, ok := wholeNumber(strings.TrimSpace(word))
		if !ok {
			return nil, input.AtLine(line, "expected endpoints' numbers, such as 0/4, got %.40q", value)
		}
		list = append(list, attachment{int32(endpoint), router, line})
	}
	return list, nil
}

func (d *draft) attachListed(g *graph.Graph, place func(id int32) int32) error {
	var sides [2][]int32
	for side, list := range [2][]attachment{d.sends, d.receives} {
		if len(list) == 0 || len(list) > graph.MaxEndpoints {
			return fmt.Errorf("%d endpoints send and %d receive; expected from 1 to %d of each", len(d.sends), len(d.receives), graph.MaxEndpoints)
		}
		at := slices.Repeat([]int32{unnamed}, len(list))
		for _, a := range list {
			if int(a.endpoint) >= len(at) || at[a.endpoint] != unnamed {
				return input.AtLine(a.line, "expected each of the endpoints 0 to %d once, got %d", len(at)-1, a.endpoint)
			}
			at[a.endpoint] = place(a.router)
		}
		sides[side] = at
	}
	if slices.Equal(sides[0], sides[1]) {
		sides[1] = sides[0]
	} else if !d.oneWay {
		return input.AtLine(d.sends[0].line, "only in a one-way network can an endpoint send and receive on different routers")
	}
	g.AttachSides(sides[0], sides[1])
	return nil
}

// attribute is a key with its value.
type attribute struct{ key, value string }

// countsSuffice reports whether the endpoints are numbered in their routers' order.
func countsSuffice(g *graph.Graph) bool {
	return slices.IsSorted(g.SendAt) && slices.Equal(g.SendAt, g.ReceiveAt)
}

// endpointAttributes returns a function that describes each router's endpoints.
func endpointAttributes(g *graph.Graph) func(r int32) []attribute {
	if countsSuffice(g) {
		return func(r int32) []attribute { return []attribute{{endpointsKey, strconv.Itoa(int(g.Senders[r]))}} }
	}
	sends, receives := endpointsByRouter(g, g.SendAt), endpointsByRouter(g, g.ReceiveAt)
	return func(r int32) (attributes []attribute) {
		for i, key := range []string{sendsKey, receivesKey} {
			if list := [2]*graph.Graph{sends, receives}[i].Neighbours(r); len(list) > 0 {
				attributes = append(attributes, attribute{key, strings.ReplaceAll(strings.Trim(fmt.Sprint(list), "[]"), " ", "/")})
			}
		}
		return attributes
	}
}

// endpointsByRouter returns rows whose Neighbours are each router's endpoints.
func endpointsByRouter(g *graph.Graph, at []int32) *graph.Graph {
	return rowsOf(g.Routers(), func(add func(row, value int32)) {
		for endpoint, r := range at {
			add(r, int32(endpoint))
		}
	})
}

// rowsOf groups values into sorted rows, which Neighbours returns.
func rowsOf(rows int, fill func(add func(row, value int32))) *graph.Graph {
	return graph.New(rows, graph.Traits{OneWay: true}, fill)
}

// writeEndpointNotes writes what differs from one endpoint on each router. The
// file numbers its routers from base.
func writeEndpointNotes(w *bufio.Writer, comment string, g *graph.Graph, base int) {
	if !countsSuffice(g) {
		attributesOf := endpointAttributes(g)
		for r := range g.Routers() {
			for _, a := range attributesOf(int32(r)) {
				writeNote(w, comment, "router=%d %s=%s", base+r, a.key, a.value)
			}
		}
		return
	}
	usual := g.Senders[0]
	if slices.ContainsFunc(g.Senders, func(count int32) bool { return count != 1 }) {
		writeNote(w, comment, "%s=%d", endpointsKey, usual)
	}
	for first, end := 0, 0; first < g.Routers(); first = end {
		for end < g.Routers() && g.Senders[end] == g.Senders[first] {
			end++
		}
		if g.Senders[first] != usual {
			writeNote(w, comment, "router=%d..%d %s=%d", base+first, base+end-1, endpointsKey, g.Senders[first])
		}
	}
}

const labelKey = "label"

// routerAttributes adds to endpointAttributes the name of a router that is not called by its number.
func routerAttributes(g *graph.Graph) func(r int32) []attribute {
	endpoints := endpointAttributes(g)
	return func(r int32) []attribute {
		if g.Names == nil || g.Names[r] == strconv.Itoa(int(r)) {
			return endpoints(r)
		}
		return append(endpoints(r), attribute{labelKey, strings.ToValidUTF8(g.Names[r], "?")})
	}
}
