package cli

import (
	"cmp"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"toposweep/internal/deadlock"
	"toposweep/internal/graph"
	"toposweep/internal/input"
	"toposweep/internal/routing"
	"toposweep/internal/study"
	"toposweep/internal/work"
)

const lftsFormat = "lfts"

// wantsLFTs also takes the format's other name, and the extension of -o.
func (f *exportFlags) wantsLFTs() bool {
	format := cmp.Or(f.format, strings.TrimPrefix(filepath.Ext(f.path), "."))
	return strings.EqualFold(format, lftsFormat) || strings.EqualFold(format, "opensm")
}

func (f *exportFlags) exportLFTs(cmd *cobra.Command, name string) error {
	f.Routing = cmp.Or(f.Routing, "balanced")
	if err := f.spareInputs(f.path, name); err != nil {
		return err
	}
	design, err := f.design(cmd, name)
	if err != nil {
		return err
	}
	if !design.Protocol.IsNone() {
		return input.Errorf("OpenSM's tables name no VCs, so they cannot keep the messages of a protocol apart; leave out --protocol")
	}
	if err := design.Routing.CheckLFTs(graph.BlueprintOf(design.Shape), design.VCs); err != nil {
		return err
	}
	s, err := design.Build()
	if err != nil {
		return err
	}
	route, err := s.Route(design.Routing)
	if err == nil {
		err = expectFree(route)
	}
	if work.IsDeclined(err) {
		return input.Errorf("%s: %v", design.Shape, err)
	}
	if err != nil {
		return err
	}
	return f.write(cmd, func(w io.Writer) error { return routing.WriteLFTs(cmd.Context(), w, route.Routing) })
}

// expectFree has the checker confirm tables that are about to run a fabric.
func expectFree(route *study.Route) error {
	verdict, err := route.Checker.Verdict(1)
	if err == nil && verdict.Outcome != deadlock.Free {
		return work.Decline("no tables are written, as they are not proved free: %s", cmp.Or(verdict.Reason, verdict.Outcome))
	}
	return err
}
