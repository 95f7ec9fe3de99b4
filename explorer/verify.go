package explorer

import (
	"context"
	"io"
	"strings"

	"toposweep/internal/input"
	"toposweep/internal/routing"
	"toposweep/internal/verify"
	"toposweep/internal/work"
)

// IsBadInput reports whether an error, from any package of this module, is about what
// the caller gave: a name, a number or a file. Any other is a failure or an interruption.
func IsBadInput(err error) bool { return input.IsInvalid(err) || work.IsDeclined(err) }

// WriteRoutes writes every hop that a design's packets can take, as CSV that the routing
// table:FILE and [Verify] read; under a protocol, only Verify does. More than 4,000,000 rows are refused before any is written.
func WriteRoutes(ctx context.Context, w io.Writer, d Design) error {
	design, built, err := d.build(ctx)
	if err != nil {
		return err
	}
	if err := routing.CheckRoutesSize(built.Graph); err != nil {
		return err
	}
	route, err := built.Route(design.Routing)
	if err != nil {
		return err
	}
	vcs, proved, err := route.VCs(design.VCs)
	if err != nil {
		return err
	}
	return routing.WriteRoutes(ctx, w, built.Graph, route.Routing, routing.DealShares(route.Routing, design.Protocol, proved, vcs))
}

// Verification is what a certificate shows of some routes.
type Verification struct {
	// Outcome is "free" for a proof that holds, "deadlock" for a witness that does, and otherwise "rejected".
	Outcome string `json:"outcome"`
	// Fault names the first packet or dependency for which it is rejected.
	Fault *string `json:"fault"`
	// Sources and Destinations count the routers between which the routes were followed.
	Sources      int `json:"sources"`
	Destinations int `json:"destinations"`
	// Channels counts those that a proof lists, and VCs is the number that the routes need on a port.
	Channels int `json:"channels"`
	VCs      int `json:"vcs"`
	// Rows counts the certificate's.
	Rows int `json:"rows"`
	// OnePacketPerVC says that some VCs have no rank, so that the proof holds only if a VC holds one packet at a time.
	OnePacketPerVC bool `json:"one_packet_per_vc"`
	// Protocol is the longest chain of messages that the routes have, or nil.
	Protocol *string `json:"protocol"`
}

// Verify checks a certificate against a table of routes, from those two files alone.
func Verify(routesPath, certificatePath string) (Verification, error) {
	routesText, _, err := input.ReadData("", routesPath)
	if err != nil {
		return Verification{}, err
	}
	routes, err := verify.ReadRoutes(strings.NewReader(routesText))
	if err != nil {
		return Verification{}, input.Errorf("%s: %w", routesPath, err)
	}
	certificateText, _, err := input.ReadData("", certificatePath)
	if err != nil {
		return Verification{}, err
	}
	result, err := routes.Check(strings.NewReader(certificateText))
	if err != nil {
		return Verification{}, input.Errorf("%s: %w", certificatePath, err)
	}
	return Verification{
		Outcome: result.Outcome, Fault: orNull(result.Fault), Sources: result.Sources, Destinations: result.Destinations,
		Channels: result.Channels, VCs: result.VCs, Rows: result.Rows, OnePacketPerVC: result.Outcome == verify.Free && result.Unranked > 0,
		Protocol: orNull(strings.Join(result.Protocol, "-")),
	}, nil
}
