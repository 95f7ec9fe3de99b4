package explorer_test

import (
	"context"
	"fmt"
	"log"
	"os"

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

func ExampleCheckDeadlock() {
	ring, err := topology.Parse("ring:n=3,directed=true")
	if err != nil {
		log.Fatal(err)
	}
	check, err := explorer.CheckDeadlock(context.Background(), explorer.Design{Shape: ring, VCs: 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(check.Deadlock, "with", check.VCs, "VC, and free with", *check.MinVCs)
	if err := check.WriteCertificate(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// deadlock with 1 VC, and free with 2
	// # topology ring:n=3,directed=true routing dor vcs 1
	// from,to,link,vc,source,destination
	// 1,2,0,0,1,0
	// 2,0,0,0,2,1
	// 0,1,0,0,0,2
}
