package cli

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"toposweep/costmodel"
	"toposweep/explorer"
	"toposweep/internal/demand"
	"toposweep/internal/input"
	"toposweep/internal/routing"
	"toposweep/sweeps"
	"toposweep/topology"
)

func init() { commands = append(commands, listCommand) }

// item is one thing that list knows.
type item struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
	// Text is the item in full.
	Text string `json:"text"`
}

var listings = map[string]func() ([]item, error){
	"families": infallible(listFamilies), "routings": infallible(listRoutings), "traffic": infallible(listTraffic),
	"technologies": listTechnologies, "columns": infallible(listColumns), "sweeps": listSweeps, "workloads": listWorkloads,
}

func infallible(list func() []item) func() ([]item, error) {
	return func() ([]item, error) { return list(), nil }
}

func listCommand() *cobra.Command {
	var asJSON bool
	kinds := slices.Sorted(maps.Keys(listings))
	cmd := &cobra.Command{
		Use:   "list WHAT [NAME]",
		Short: "List families, routings, traffic, technologies, workloads, columns or sweeps",
		Long: `List the families, routings, traffic patterns, technologies, workloads, columns or ready-made sweeps.
With a name, print that one in full. A technology, a workload or a sweep comes as a file that can be edited and passed back.`,
		Example: `  toposweep list families dragonfly
  toposweep list technologies datacenter > ours.toml`,
		ValidArgs: kinds,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return fmt.Errorf("say what to list: %s", strings.Join(kinds, ", "))
			}
			return cobra.MaximumNArgs(2)(cmd, args)
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			listing, ok := listings[strings.ToLower(args[0])]
			if !ok {
				return input.Unknown("list", args[0], kinds)
			}
			items, err := listing()
			if err == nil && len(args) == 2 {
				items, err = itemNamed(items, args[1])
			}
			if err != nil {
				return err
			}
			return printItems(cmd.OutOrStdout(), items, len(args) == 2, asJSON)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one object a line")
	return cmd
}

// itemNamed finds an item by its name up to any parameters.
func itemNamed(items []item, name string) ([]item, error) {
	var names []string
	for _, it := range items {
		bare, _, _ := strings.Cut(it.Name, ":")
		if strings.EqualFold(name, bare) || strings.EqualFold(name, it.Name) {
			return []item{it}, nil
		}
		names = append(names, bare)
	}
	return nil, input.Unknown("name", name, names)
}

func printItems(w io.Writer, items []item, inFull, asJSON bool) error {
	lines := newTable(w)
	for _, it := range items {
		it.Text = cmp.Or(it.Text, it.Name+": "+it.Summary+"\n")
		var err error
		switch {
		case asJSON:
			err = printJSON(w, it)
		case inFull:
			_, err = io.WriteString(w, it.Text)
		default:
			lines.AppendRow([]any{it.Name, it.Summary})
		}
		if err != nil {
			return err
		}
	}
	lines.Render()
	return nil
}

func listFamilies() []item {
	var items []item
	for _, family := range topology.Families() {
		var text strings.Builder
		fmt.Fprintf(&text, "%s: %s\n\n", family.Name, family.Summary)
		parameters := newTable(&text, "parameter", "default", "meaning")
		for _, parameter := range family.Parameters {
			parameters.AppendRow([]any{parameter.Name, cmp.Or(parameter.Default, "(needed)"), parameter.Meaning})
		}
		parameters.Render()
		fmt.Fprintf(&text, "\nExample: %s\n", family.Example)
		items = append(items, item{family.Name, family.Summary, text.String()})
	}
	return items
}

func listRoutings() []item {
	var items []item
	for _, spec := range routing.Named() {
		items = append(items, item{spec.Name(), spec.Summary(), fmt.Sprintf("%s: %s\nApplies to: %s\n", spec.Name(), spec.Summary(), spec.AppliesTo())})
	}
	return append(items,
		item{Name: "turns:LIST", Summary: "any shortest path on a 2-D mesh without the listed turns, such as NW/SW"},
		item{Name: "table:FILE", Summary: "your own: CSV of router,destination,next, and optionally in_vc, out_vc and from"},
		item{Name: "lfts:FILE", Summary: "OpenSM's forwarding tables, on the fabric's ibnetdiscover dump"},
	)
}

func listTraffic() []item {
	var items []item
	for _, pattern := range demand.Known() {
		items = append(items, item{Name: pattern.Name, Summary: pattern.Summary})
	}
	return items
}

func listTechnologies() ([]item, error) {
	var items []item
	for _, name := range costmodel.Names() {
		technology, err := costmodel.Load("", name)
		if err != nil {
			return nil, err
		}
		items = append(items, item{name, technology.Summary(), technology.Text()})
	}
	return items, nil
}

func listColumns() []item {
	var items []item
	for _, c := range explorer.Columns() {
		items = append(items, item{c.Name, c.Meaning, fmt.Sprintf("%s: %s\nGroup: %s\nType: %s\nUnit: %s\nBetter: %s\n",
			c.Name, c.Meaning, c.Group, c.Type, cmp.Or(c.Unit, "none"), cmp.Or(c.Better, "neither way"))})
	}
	return items
}

func listSweeps() ([]item, error) {
	var items []item
	for _, name := range sweeps.Names() {
		text, err := sweeps.Text(name)
		if err != nil {
			return nil, err
		}
		sweep, err := sweeps.Parse(name, text)
		if err != nil {
			return nil, err
		}
		items = append(items, item{name, sweep.Description, text})
	}
	return items, nil
}
