package costmodel_test

import (
	"context"
	"fmt"
	"log"

	"toposweep/costmodel"
	"toposweep/topology"
)

func Example() {
	shape, err := topology.Parse("torus:dims=8x8")
	if err != nil {
		log.Fatal(err)
	}
	network, err := shape.Build()
	if err != nil {
		log.Fatal(err)
	}
	technology, err := costmodel.Load("", "unit")
	if err != nil {
		log.Fatal(err)
	}
	const vcs = 2
	bill, err := technology.Price(context.Background(), network, vcs, technology.BufferFlits())
	if err != nil {
		log.Fatal(err)
	}
	for _, item := range bill.Items {
		fmt.Printf("%6g x %-13s %4g\n", item.Quantity, item.Name, item.Cost)
	}
	fmt.Println(*bill.Cost, technology.CostUnit(), "and", bill.WireLengthM, "m of wire")
	// Output:
	//    320 x port           320
	//    128 x link           128
	//     64 x endpoint link   64
	// 327680 x buffer bit      80
	// 592 units and 224 m of wire
}

func ExampleTechnology_With() {
	technology, err := costmodel.Load("", "onchip")
	if err != nil {
		log.Fatal(err)
	}
	wide, err := technology.With("link_bits", "512")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(technology.LinkGbps(), wide.LinkGbps())
	// Output: 128 512
}
