package cli

import (
	"fmt"
	"io"
	"math"

	"toposweep/internal/demand"
	"toposweep/internal/flitsim"
	"toposweep/internal/review"
	"toposweep/internal/study"
)

// addMatrix says what the loads mean for a traffic matrix.
func (s *simulated) addMatrix(built *study.Study, d *study.Design, c flitsim.Config) error {
	if scaling := d.Traffic.Scaling(); scaling != "" {
		s.Notes = append(s.Notes, scaling)
	}
	if d.Traffic.HasUnit() && !c.Protocol.IsNone() {
		s.Notes = append(s.Notes, demand.RatesOfRequests)
	}
	var err error
	s.MatrixLoad, err = matrixLoad(built, d, c)
	return err
}

// matrixLoad returns the load at which the traffic has its own rates, or nil if it has no unit.
func matrixLoad(built *study.Study, d *study.Design, c flitsim.Config) (*float64, error) {
	if !d.Traffic.HasUnit() {
		return nil, nil
	}
	offered, err := d.Traffic.On(built.Budget, built.Graph)
	if err != nil {
		return nil, err
	}
	links := offered.Gbps / built.Graph.Gbps(d.Technology.LinkGbps())
	return new(min(links*c.Protocol.LoadOfRequests(c.Messages(), c.FlitBits), math.MaxFloat64)), nil
}

func (s *simulated) printMatrix(w io.Writer) {
	for _, note := range s.Notes {
		fmt.Fprintf(w, "Note: %s.\n", note)
	}
	if s.MatrixLoad == nil {
		return
	}
	fmt.Fprintf(w, "The matrix's own rates are a load of %s", review.Text(*s.MatrixLoad))
	// Requests and answers take different links, so a load of 1 need not fill any.
	mayCarryMore := s.Messages != nil && s.Saturation != nil && *s.Saturation == 1
	switch {
	case s.Saturation == nil:
		fmt.Fprintln(w, ".")
	case *s.MatrixLoad <= *s.Saturation:
		about := "about"
		if mayCarryMore {
			about = "at least"
		}
		fmt.Fprintf(w, ", so it fits, and could grow by %s %.0f%%.\n", about, 100*(*s.Saturation / *s.MatrixLoad - 1))
	case mayCarryMore && *s.MatrixLoad*s.Messages.Share(0) <= 1:
		fmt.Fprintln(w, ", and no load above 1 is simulated, so this does not tell whether it fits: see eval's headroom.")
	default:
		fmt.Fprintln(w, ", which is past saturation, so it does not fit.")
	}
}
