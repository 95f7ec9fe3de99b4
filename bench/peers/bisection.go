package main

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"

	"toposweep/internal/bisection"
	"toposweep/internal/work"
)

var metisReport = regexp.MustCompile(`(?s)Edgecut: (\d+).*Partitioning:\s+([\d.]+) sec`)

// bisectionTask sets both ends of toposweep's interval against the best of ten cuts by METIS.
func bisectionTask(o *options, s *subject) ([]*contender, error) {
	if !s.bisection || o.gpmetis == "" {
		return nil, nil
	}
	var answer bisection.Result
	measure := func() (err error) {
		answer, err = bisection.Measure(work.Alone(work.Normal), s.fresh(), func() (float64, bool) { return 0, false })
		return err
	}
	metis := &contender{name: "gpmetis", share: 1}
	metis.once = func() (float64, error) {
		printed, err := output(o.gpmetis, "-ptype=rb", "-ufactor=1", "-ncuts=10", s.metis, "2")
		if err != nil {
			return 0, err
		}
		found := metisReport.FindStringSubmatch(printed)
		if found == nil {
			return 0, fmt.Errorf("expected a cut and a time, but it printed %q", printed)
		}
		cut, cutErr := strconv.ParseInt(found[1], 10, 64)
		seconds, timeErr := strconv.ParseFloat(found[2], 64)
		metis.verdict = fmt.Sprintf("cut %d against %d; at least %d", answer.Upper, cut, answer.Lower)
		return seconds, errors.Join(cutErr, timeErr, s.checkCut(answer, cut))
	}
	return []*contender{ours(measure), metis}, nil
}

// checkCut counts toposweep's cut again, and holds its lower bound against the
// peer's cut, whose sides may differ by a thousandth.
func (s *subject) checkCut(answer bisection.Result, peerCut int64) error {
	var links int64
	surplus := 0
	s.built.EachLink(func(_, a, b int32) {
		if answer.Side[a] != answer.Side[b] {
			links++
		}
	})
	for _, side := range answer.Side {
		if side {
			surplus++
		} else {
			surplus--
		}
	}
	if links != answer.Upper || max(surplus, -surplus) > 1 {
		return fmt.Errorf("toposweep reports a cut of %d, but it has %d links and its sides differ by %d", answer.Upper, links, surplus)
	}
	if float64(peerCut) < 0.99*float64(answer.Lower) {
		return fmt.Errorf("its cut of %d is below toposweep's lower bound of %d", peerCut, answer.Lower)
	}
	return nil
}
