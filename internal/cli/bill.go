package cli

import (
	"bufio"
	"encoding/csv"
	"fmt"
	"io"
	"strconv"

	"github.com/spf13/cobra"

	"toposweep/costmodel"
	"toposweep/explorer"
	"toposweep/internal/graph"
	"toposweep/internal/input"
	"toposweep/internal/review"
)

func init() { commands = append(commands, billCommand) }

type billFlags struct {
	designFlags
	csv, json, cables bool
}

func billCommand() *cobra.Command {
	var f billFlags
	cmd := &cobra.Command{
		Use:   "bill TOPOLOGY",
		Short: "List what to order for a design, or each of its cables",
		Long: `List what to order for a design: a row for each item, with its count, unit price, cost and watts.
The rows add up to the cost and power_w that eval gives for the same flags.

--cables lists each link instead, the endpoints' own too, with its two ends and its length.`,
		Example: `  toposweep bill clos:radix=128,levels=2,leaves=16,rails=8 --technology gpu
  toposweep bill dragonfly:a=8,h=4,p=4 --csv > order.csv
  toposweep bill fabric.ibnetdiscover --cables --csv > cables.csv`,
		Args: cobra.ExactArgs(1),
		RunE: f.run,
	}
	f.register(cmd)
	cmd.Flags().BoolVar(&f.csv, "csv", false, "print CSV, with no row of totals")
	cmd.Flags().BoolVar(&f.json, "json", false, "print one object; with --cables, one on a line for each")
	cmd.Flags().BoolVar(&f.cables, "cables", false, "list each link with its two ends and its length, as CSV unless --json is given")
	cmd.MarkFlagsMutuallyExclusive("csv", "json")
	return cmd
}

func (f *billFlags) run(cmd *cobra.Command, args []string) error {
	shape, err := f.shape(cmd, args[0])
	if err != nil {
		return err
	}
	order, err := explorer.BillOf(cmd.Context(), f.designOn(shape))
	if err != nil {
		return err
	}
	// A part of a bill could pass for the whole.
	reason := order.Bill.Unbuildable
	if order.Bill.Cost == nil && !f.cables {
		return input.Errorf("%s cannot be built in technology %s: %s", shape, order.Result.Technology, reason)
	} else if reason != "" {
		warn(cmd, fmt.Sprintf("%s cannot be built: %s", shape, reason))
	}
	warn(cmd, order.Bill.Caveats...)
	if graph.BlueprintOf(shape).Naming != nil {
		warn(cmd, "a file does not say where its routers stand, so the lengths, and the media that follow from them, are those of a floor plan made for it")
	}
	switch w := cmd.OutOrStdout(); {
	case f.cables && f.json:
		return printCablesJSON(w, order)
	case f.cables:
		return writeCables(w, order)
	case f.json:
		return printJSON(w, billObjectOf(order))
	case f.csv:
		return writeItems(w, order.Bill.Items)
	default:
		printBill(w, order)
		return nil
	}
}

type billObject struct {
	Topology    string       `json:"topology"`
	Technology  string       `json:"technology"`
	VCs         *int64       `json:"vcs"`
	BufferFlits *int64       `json:"buffer_flits"`
	Cost        *float64     `json:"cost"`
	CostUnit    *string      `json:"cost_unit"`
	PowerW      *float64     `json:"power_w"`
	Items       []itemObject `json:"items"`
}

type itemObject struct {
	Item      string  `json:"item"`
	Count     float64 `json:"count"`
	UnitPrice float64 `json:"unit_price"`
	Cost      float64 `json:"cost"`
	Watts     float64 `json:"watts"`
}

// tidy rounds away the last digits of a product, as the columns of a row do.
func tidy(value float64) float64 {
	const digits = 12
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', digits, 64), 64)
	return rounded
}

func plainNumber(value float64) string { return strconv.FormatFloat(tidy(value), 'f', -1, 64) }

func billObjectOf(order explorer.Order) billObject {
	r := order.Result
	object := billObject{r.Topology, r.Technology, r.VCs, r.BufferFlits, r.Cost, r.CostUnit, r.PowerW, []itemObject{}}
	for _, item := range order.Bill.Items {
		object.Items = append(object.Items, itemObject{item.Name, tidy(item.Quantity), tidy(item.UnitPrice), tidy(item.Cost), tidy(item.PowerW)})
	}
	return object
}

func writeItems(w io.Writer, items []costmodel.Item) error {
	rows := [][]string{{"item", "count", "unit_price", "cost", "watts"}}
	for _, item := range items {
		rows = append(rows, []string{item.Name, plainNumber(item.Quantity), plainNumber(item.UnitPrice), plainNumber(item.Cost), plainNumber(item.PowerW)})
	}
	return csv.NewWriter(w).WriteAll(rows)
}

func printBill(w io.Writer, order explorer.Order) {
	r := order.Result
	fmt.Fprintf(w, "%s in %s, with %s\n\n", r.Topology, r.Technology, review.Count(*r.VCs, "VC"))
	items := newTable(w, "item", "count", "unit price", "cost in "+*r.CostUnit, "watts")
	for _, item := range order.Bill.Items {
		items.AppendRow([]any{item.Name, review.Text(item.Quantity), review.Text(item.UnitPrice), review.Text(item.Cost), review.Text(item.PowerW)})
	}
	items.AppendRow([]any{"total", "", "", review.Text(*r.Cost), review.Text(*r.PowerW)})
	alignRight(items, 2, 3, 4, 5)
	items.Render()
}

// cableObject's Kind is "endpoint" for an endpoint's own link, and "link" for one between routers.
type cableObject struct {
	From        string  `json:"from"`
	To          string  `json:"to"`
	LengthM     float64 `json:"length_m"`
	Medium      string  `json:"medium"`
	RateGbps    float64 `json:"rate_gbps"`
	Kind        string  `json:"kind"`
	RailNetwork int     `json:"rail_network"`
	Plane       int     `json:"plane"`
	FromPort    int     `json:"from_port,omitempty"`
	ToPort      int     `json:"to_port,omitempty"`
}

func cableObjectOf(c costmodel.Cable) cableObject {
	object := cableObject{c.From, c.To, tidy(c.LengthM), c.Medium, tidy(c.RateGbps), "link", c.RailNetwork, c.Plane, c.FromPort, c.ToPort}
	if c.Endpoint {
		object.Kind = "endpoint"
	}
	return object
}

func printCablesJSON(w io.Writer, order explorer.Order) error {
	buffered := bufio.NewWriter(w)
	for cable := range order.Cables {
		if err := printJSON(buffered, cableObjectOf(cable)); err != nil {
			return err
		}
	}
	return buffered.Flush()
}

func portCell(port int) string {
	if port == 0 {
		return ""
	}
	return strconv.Itoa(port)
}

func writeCables(w io.Writer, order explorer.Order) error {
	writer := csv.NewWriter(w)
	_ = writer.Write([]string{"from", "to", "length_m", "medium", "rate_gbps", "kind", "rail_network", "plane", "from_port", "to_port"}) // Error reports the first failure
	for cable := range order.Cables {
		c := cableObjectOf(cable)
		_ = writer.Write([]string{
			input.TextCell(c.From), input.TextCell(c.To), plainNumber(c.LengthM), c.Medium, plainNumber(c.RateGbps), c.Kind,
			strconv.Itoa(c.RailNetwork), strconv.Itoa(c.Plane), portCell(c.FromPort), portCell(c.ToPort),
		})
	}
	writer.Flush()
	return writer.Error()
}
