package main

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"time"

	"toposweep/internal/distance"
	"toposweep/internal/work"
)

func distanceTask(o *options, s *subject) ([]*contender, error) {
	var answer distance.Result
	field := []*contender{ours(func() (err error) {
		answer, err = distance.Measure(work.Alone(work.Exact), s.fresh())
		return err
	})}
	if s.sample > 0 {
		field[0] = rehearsal(s)
	}
	if o.python != "" {
		field = append(field, igraph(o, s, "distance", &answer.Mean))
	}
	for _, name := range slices.Sorted(maps.Keys(o.programs)) {
		field = append(field, program(o, s, name, &answer))
	}
	return field, nil
}

// rehearsal scales toposweep's search from a sample. Planning is counted once.
func rehearsal(s *subject) *contender {
	c := &contender{name: "toposweep"}
	c.once = func() (float64, error) {
		start := time.Now()
		run, share := distance.Rehearse(s.fresh(), s.sample)
		planning := time.Since(start).Seconds()
		c.share = share
		seconds, err := ours(run).once()
		return seconds + planning*share, err
	}
	return c
}

// sampled makes a contender of a peer that can search from some of the sources.
// A pilot run of a few shows how many it can do within the patience.
func sampled(o *options, s *subject, name string, pilot int, search func(c *contender, sources int) (seconds float64, err error)) *contender {
	c, routers, sources := &contender{name: name}, s.built.Routers(), 0
	run := func() (float64, error) {
		c.share = float64(sources) / float64(routers)
		return search(c, sources)
	}
	c.once = func() (float64, error) {
		if sources > 0 {
			return run()
		}
		sources = min(pilot, routers)
		seconds, err := run()
		switch affordable := o.patience / seconds * float64(sources); {
		case err != nil || pilot == s.sample || affordable < 2*float64(pilot):
			return seconds, err
		case s.sample == 0 && affordable >= float64(routers):
			sources = routers
		default:
			sources = int(min(affordable, float64(routers-1))) / pilot * pilot
		}
		return run()
	}
	return c
}

// program is a peer that was given by flag.
func program(o *options, s *subject, name string, answer *distance.Result) *contender {
	pilot := 512
	if s.sample > 0 {
		pilot = s.sample
	}
	return sampled(o, s, name, pilot, func(c *contender, sources int) (float64, error) {
		printed, err := numbers(1, o.programs[name], s.edges, strconv.Itoa(sources))
		if err != nil {
			return 0, err
		}
		c.verdict = "not checked"
		if len(printed) >= 3 && c.share == 1 {
			c.verdict = "agree"
			err = errors.Join(agree("diameter", printed[1], float64(answer.Diameter)), agree("mean distance", printed[2], answer.Mean))
		}
		return printed[0], err
	})
}
