package sweeps_test

import (
	"fmt"
	"log"

	"toposweep/sweeps"
)

func ExampleParse() {
	sweep, err := sweeps.Parse("growth.toml", "endpoints = { from = 100, to = 1e4, steps = 3 }")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(sweep.Name, sweep.Endpoints, sweep.VCs)
	// Output: growth [100 1000 10000] [1 2 4 8]
}
