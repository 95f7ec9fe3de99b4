package cli

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"toposweep/internal/graph"
	"toposweep/internal/input"
	"toposweep/internal/review"
	"toposweep/internal/study"
	"toposweep/internal/traffic"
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
	err = f.writeMatrix(cmd, design, s)
	if work.IsDeclined(err) {
		return input.Errorf("%s: %v", design.Shape, err)
	}
	return err
}

func (f *exportFlags) writeMatrix(cmd *cobra.Command, design *study.Design, s *study.Study) error {
	if s.Blueprint.Unequal {
		return work.Decline("its inputs and outputs differ in number, so it has no traffic")
	}
	route, err := design.Routing.New(s.Budget, s.Graph)
	if err != nil {
		return err
	}
	attack, err := s.Attack(route, design.Traffic, design.Protocol.Kinds())
	if err != nil {
		return err
	}
	if err := f.write(cmd, func(w io.Writer) error { return attack.Pattern.WriteMatrix(s.Budget, s.Graph, w) }); err != nil {
		return err
	}
	if design.Traffic.IsAdversary() && f.path != "" && f.path != "-" {
		fmt.Fprintln(cmd.ErrOrStderr(), describeAttack(attack, s.Graph, design.Routing.Name()))
	}
	return nil
}

func describeAttack(attack traffic.Attack, g *graph.Graph, routing string) string {
	verdict := "That is the worst found, and a worse permutation may exist."
	if attack.Exact {
		verdict = "No permutation is worse."
	}
	if attack.Senders == 0 {
		return fmt.Sprintf("Under %s, this permutation aims at no one channel. %s", routing, verdict)
	}
	tail, head := g.Sources()[attack.Channel], g.Targets[attack.Channel]
	return fmt.Sprintf("Under %s, the channel from router %s to router %s has a load of %s, from %d of the %d senders. %s",
		routing, g.Name(tail), g.Name(head), review.Text(attack.Load), attack.Senders, g.Endpoints(), verdict)
}
