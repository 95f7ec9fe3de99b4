package explorer_test

import (
	"context"
	"fmt"
	"log"

	"toposweep/explorer"
	"toposweep/topology"
)

func ExampleEvaluate() {
	shape, err := topology.Parse("torus:dims=8x8")
	if err != nil {
		log.Fatal(err)
	}
	evaluation, err := explorer.Evaluate(context.Background(), explorer.Design{Shape: shape, VCs: 1})
	if err != nil {
		log.Fatal(err)
	}
	r := evaluation.Result
	fmt.Println(*r.Links, "links, diameter", *r.Diameter)
	fmt.Println("with one VC:", *r.Deadlock, "- it needs", *r.MinVCs)
	// Output:
	// 128 links, diameter 8
	// with one VC: deadlock - it needs 2
}
