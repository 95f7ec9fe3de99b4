// Toposweep explores the design space of interconnection networks. See README.md.
package main

import (
	"os"

	"toposweep/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:], os.Stdout, os.Stderr)) }
