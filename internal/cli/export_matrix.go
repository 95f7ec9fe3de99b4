package cli

import (
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"toposweep/internal/input"
	"toposweep/internal/work"
)

const matrixFormat = "matrix"

// wantsMatrix also takes a pattern that is written to a CSV file as asking for it.
func (f *exportFlags) wantsMatrix(cmd *cobra.Command) bool {
	if f.format != "" {
		return strings.EqualFold(f.format, matrixFormat)
	}
	return cmd.Flags().Changed("traffic") && strings.EqualFold(filepath.Ext(f.path), ".csv")
}

func (f *exportFlags) exportMatrix(cmd *cobra.Command, name string) error {
	design, err := f.design(cmd, name)
	if err != nil {
		return err
	}
	s, err := design.Build()
	if err != nil {
		return err
	}
	write := func(w io.Writer) error {
		if s.Blueprint.Unequal {
			return work.Decline("its inputs and outputs differ in number, so it has no traffic")
		}
		route, err := design.Routing.New(s.Budget, s.Graph)
		if err != nil {
			return err
		}
		pattern, err := s.Pattern(route, design.Traffic)
		if err != nil {
			return err
		}
		return pattern.WriteMatrix(s.Budget, s.Graph, w)
	}
	err = f.write(cmd, write)
	if work.IsDeclined(err) {
		return input.Errorf("%s: %v", design.Shape, err)
	}
	return err
}
