package sweeps

import "errors"

// Faults is the [faults] table.
type Faults struct {
	// Links and Routers are the shares of them that each trial removes.
	Links, Routers float64
	Trials         int
	// MaxRouters is the size of the largest shape that is tried.
	MaxRouters int
	// Margin is the share by which a design may trail the front in every objective, and still have its
	// shape tried. Where an objective or the condition names a column of the trials, every candidate is.
	Margin float64
}

func (s *Sweep) readFaults(table any) error {
	const usualLinks, unset = 0.02, -1
	f := &Faults{Links: unset, Routers: unset, Trials: 20, MaxRouters: 16384, Margin: 0.05}
	err := s.readTable("faults.", table, map[string]setter{
		"links":       set(&f.Links, readPart),
		"routers":     set(&f.Routers, readPart),
		"trials":      set(&f.Trials, readPositive),
		"max_routers": set(&f.MaxRouters, readPositive),
		"margin":      set(&f.Margin, readShare),
	})
	if f.Links == unset && f.Routers == unset {
		f.Links = usualLinks
	}
	f.Links, f.Routers = max(f.Links, 0), max(f.Routers, 0)
	s.Faults = f
	return err
}

// readPart reads a share of a whole.
func readPart(value any) (float64, error) {
	if list, isList := value.([]any); isList && len(list) == 1 {
		value = list[0]
	} else if isList {
		return 0, errors.New("expected one share, since a row has one figure; the command faults gives a curve")
	}
	share, err := readShare(value)
	if err != nil || share > 1 {
		return 0, expected("a share from 0 to 1, such as 0.02", value)
	}
	return share, nil
}
