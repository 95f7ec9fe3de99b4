package costmodel

import (
	"fmt"
	"slices"
	"strings"
)

// catalogue lists what can be bought, by rising size.
type catalogue []product

// product has a reach only if it is a transceiver, and a highPrice only in model gpu.
type product struct{ size, reach, price, highPrice, watts float64 }

// smallest returns the index of the smallest product of at least that size, or -1.
func (c catalogue) smallest(size float64) int { return c.reaching(size, 0) }

// reaching is smallest among the products that reach so far.
func (c catalogue) reaching(size, metres float64) int {
	return slices.IndexFunc(c, func(p product) bool { return within(size, p.size) && within(metres, p.reach) })
}

func (c catalogue) largest() product { return c[len(c)-1] }

// The columns of a catalogue after the first, which is the size under any name.
const (
	reachColumn  = "reach"
	priceColumn  = "price"
	pricesColumn = "price or [low, high]"
	wattsColumn  = "watts"
)

func (p *product) columns(names []string) keyTable {
	readers := map[string]reader{
		names[0]: positive(&p.size), reachColumn: positive(&p.reach), wattsColumn: amount(&p.watts),
		priceColumn: amount(&p.price), pricesColumn: lowAndHigh(&p.price, &p.highPrice),
	}
	columns := make(keyTable, len(names))
	for i, name := range names {
		columns[i].name, columns[i].read = name, readers[name]
	}
	return columns
}

// products reads a catalogue with these columns.
func products(into *catalogue, columns ...string) reader {
	return func(value any) string {
		var list []product
		if expected := rows(&list, func(p *product) keyTable { return p.columns(columns) })(value); expected != "" {
			return expected
		}
		for i, p := range list[1:] {
			if before := list[i]; p.size < before.size || p.size == before.size && p.reach <= before.reach {
				return fmt.Sprintf("%s by rising %s, but row %d has %g after %g", listOfRows(columns), columns[0], i+2, p.size, before.size)
			}
		}
		*into = list
		return ""
	}
}

func listOfRows(columns []string) string {
	return "a list of rows [" + strings.Join(columns, ", ") + "]"
}

// rows reads a list of one or more rows, each with the cells that columns names.
func rows[Row any](into *[]Row, columns func(*Row) keyTable) reader {
	return func(value any) string {
		expected := listOfRows(columns(new(Row)).names())
		given, _ := value.([]any)
		if len(given) == 0 {
			return expected
		}
		list := make([]Row, len(given))
		for i, row := range given {
			cells, _ := row.([]any)
			wanted := columns(&list[i])
			if len(cells) != len(wanted) {
				return fmt.Sprintf("%s, but row %d is not %d numbers", expected, i+1, len(wanted))
			}
			for j, column := range wanted {
				if kind := column.read(cells[j]); kind != "" {
					return fmt.Sprintf("%s, but the %s in row %d is %v, not %s", expected, column.name, i+1, cells[j], kind)
				}
			}
		}
		*into = list
		return ""
	}
}

// lowAndHigh reads one price for both, or a pair.
func lowAndHigh(low, high *float64) reader {
	return func(value any) string {
		pair, isPair := value.([]any)
		if !isPair {
			pair = []any{value, value}
		}
		if len(pair) != 2 || amount(low)(pair[0]) != "" || amount(high)(pair[1]) != "" || *high < *low {
			return "a number that is 0 or more, or two with the lower first"
		}
		return ""
	}
}
