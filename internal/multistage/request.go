package multistage

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"toposweep/internal/input"
	"toposweep/internal/perm"
)

// Idle stands for the input of an output that nothing is to reach.
const Idle = -1

// Request gives the input that each of the network's outputs is to get, or Idle.
type Request []int32

// Permutation asks for each input x to reach f(x), where f is the functions
// applied from left to right. Where inputs and outputs differ in number, f is on
// the larger, and a pair whose input or output does not exist is left out.
func (n *Network) Permutation(functions []string) (Request, error) {
	p, err := perm.Compose(functions, max(n.Senders, n.Receivers))
	if err != nil {
		return nil, err
	}
	request := Request(p.Inverse()[:n.Receivers])
	for output, sender := range request {
		if int(sender) >= n.Senders {
			request[output] = Idle
		}
	}
	return request, nil
}

var (
	multicastSyntax = regexp.MustCompile(`^\s*(\d+)\s*(?::|=|-?>)(.*\w.*)$`)
	outputsSyntax   = regexp.MustCompile(`^(\d+)(?:(?:\.\.|-)(\d+))?$`)
)

// Multicast reads connections such as "0:1,4..7" or "3:all". A text may hold several, parted by semicolons.
func (n *Network) Multicast(texts []string) (Request, error) {
	request := slices.Repeat(Request{Idle}, n.Receivers)
	for text := range strings.SplitSeq(strings.Join(texts, ";"), ";") {
		if err := n.addMulticast(request, text); err != nil {
			return nil, input.Errorf("multicast %q: %w", text, err)
		}
	}
	return request, nil
}

func (n *Network) addMulticast(request Request, text string) error {
	match := multicastSyntax.FindStringSubmatch(text)
	if match == nil {
		return input.Errorf("expected an input and its outputs, such as 0:1,4..7 or 3:all")
	}
	sender, err := strconv.Atoi(match[1])
	if err != nil || sender >= n.Senders {
		return input.Errorf("expected an input from 0 to %d, got %s", n.Senders-1, match[1])
	}
	for _, word := range strings.Fields(strings.ReplaceAll(match[2], ",", " ")) {
		first, last, ok := n.outputRange(word)
		if !ok {
			return input.Errorf("expected outputs from 0 to %d, a range such as 0..3, or all; got %q", n.Receivers-1, word)
		}
		for output := first; output <= last; output++ {
			if other := request[output]; other != Idle && int(other) != sender {
				return input.Errorf("output %d is already given to input %d", output, other)
			}
			request[output] = int32(sender)
		}
	}
	return nil
}

func (n *Network) outputRange(word string) (first, last int, ok bool) {
	match := outputsSyntax.FindStringSubmatch(word)
	if match == nil {
		return 0, n.Receivers - 1, strings.EqualFold(word, "all")
	}
	// A number that overflows reads as the largest, which is out of range.
	first, _ = strconv.Atoi(match[1])
	last = first
	if match[2] != "" {
		last, _ = strconv.Atoi(match[2])
	}
	return first, last, first <= last && last < n.Receivers
}
