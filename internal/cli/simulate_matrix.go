package cli

import (
	"fmt"
	"io"
	"math"

	"toposweep/internal/flitsim"
	"toposweep/internal/review"
	"toposweep/internal/study"
)

// addMatrix says what the loads mean for a traffic matrix.
func (s *simulated) addMatrix(built *study.Study, d *study.Design, c flitsim.Config) error {
	if scaling := d.Traffic.Scaling(); scaling != "" {
		s.Notes = append(s.Notes, scaling)
	}
	if !d.Traffic.HasUnit() {
		return nil
	}
	offered, err := d.Traffic.On(built.Budget, built.Graph)
	if err != nil {
		return err
	}
	// The matrix gives the requests' rates, and a load counts their answers too.
	s.MatrixLoad = new(min(offered.Gbps/built.Graph.Gbps(d.Technology.LinkGbps())/c.Messages().Share(0), math.MaxFloat64))
	return nil
}

func (s *simulated) printMatrix(w io.Writer) {
	for _, note := range s.Notes {
		fmt.Fprintf(w, "Note: %s.\n", note)
	}
	if s.MatrixLoad == nil {
		return
	}
	fmt.Fprintf(w, "The matrix's own rates are a load of %s", review.Text(*s.MatrixLoad))
	switch {
	case s.Saturation == nil:
		fmt.Fprintln(w, ".")
	case *s.MatrixLoad <= *s.Saturation:
		fmt.Fprintf(w, ", so it fits, and could grow by about %.0f%%.\n", 100*(*s.Saturation / *s.MatrixLoad - 1))
	default:
		fmt.Fprintln(w, ", which is past saturation, so it does not fit.")
	}
}
