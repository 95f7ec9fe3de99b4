package topology_test

import (
	"fmt"
	"log"

	"toposweep/topology"
)

func ExampleParse() {
	shape, err := topology.Parse("Torus: dims=4x4, p=2")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(shape, shape.Routers(), shape.Endpoints(), shape.Links(), shape.Radix())

	network, err := shape.Build()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(network.Neighbours(network.RouterOf(11)))
	// Output:
	// torus:dims=4x4,p=2 16 32 32 6
	// [1 4 6 9]
}

func ExampleSource_ForSize() {
	need := topology.Requirement{Endpoints: 100_000, Slack: 0.25, MaxRadix: 64}
	for _, family := range []string{"karytree", "slimfly"} {
		fmt.Println(topology.Source{}.ForSize(family, need))
	}
	// Output:
	// [karytree:k=18,levels=4 karytree:k=10,levels=5 karytree:k=7,levels=6] <nil>
	// [] slimfly: at radix 64 it reaches only 35,322 endpoints (slimfly:q=29,p=21)
}

func ExampleDefine() {
	shape, err := topology.Define("two leaves", topology.Definition{
		Endpoints: []int{4, 4, 0},
		Links:     [][2]int{{0, 2}, {0, 2}, {1, 2}, {1, 2}},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(shape, shape.Family(), shape.Endpoints(), shape.Radix())
	// Output: two leaves custom 8 6
}

func ExampleFamilies() {
	first := topology.Families()[0]
	fmt.Println(first.Example, "-", first.Summary)
	for _, parameter := range first.Parameters[:2] {
		fmt.Printf("%+v\n", parameter)
	}
	// Output:
	// line:n=16 - a linear array
	// {Name:n Meaning:routers Default:}
	// {Name:p Meaning:endpoints on each router Default:1}
}
