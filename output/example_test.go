package output_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"toposweep/explorer"
	"toposweep/output"
	"toposweep/sweeps"
)

func ExampleRun() {
	sweep := sweeps.New("grids")
	sweep.Topologies = []string{"line:n=16", "mesh:dims=4x4", "mesh:dims=2x8"}
	sweep.Routings, sweep.VCs = []string{"dor"}, []int{1}
	sweep.Minimize = []string{"routers", "diameter"}
	plan, err := explorer.NewPlan(sweep)
	if err != nil {
		log.Fatal(err)
	}
	dir, err := os.MkdirTemp("", "grids")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	results, err := output.Run(context.Background(), plan, dir, output.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, row := range results.Front().Rows {
		fmt.Println(row.Topology, *row.Diameter)
	}
	// Output: mesh:dims=4x4 6
}
