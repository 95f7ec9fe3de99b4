package explorer

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"toposweep/internal/input"
)

// Column describes one field of Result.
type Column struct {
	Name  string `json:"name"`
	Group string `json:"group"`
	// Type is "int64", "float64", "string" or "bool".
	Type string `json:"type"`
	Unit string `json:"unit"`
	// Better is "lower", "higher", or empty where neither is.
	Better  string `json:"better"`
	Meaning string `json:"meaning"`

	field int
}

// Columns returns the columns in the order of the files.
func Columns() []Column { return slices.Clone(columns()) }

var columns = sync.OnceValue(func() []Column {
	var table []Column
	group := ""
	for field := range reflect.TypeFor[Result]().Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("parquet"), ",")
		group = cmp.Or(field.Tag.Get("group"), group)
		table = append(table, Column{
			Name: name, Group: group, Type: strings.TrimPrefix(field.Type.String(), "*"),
			Unit: field.Tag.Get("unit"), Better: field.Tag.Get("better"), Meaning: field.Tag.Get("doc"),
			field: field.Index[0],
		})
	}
	return table
})

// ColumnNamed returns one column, or an error that offers the nearest name.
func ColumnNamed(name string) (Column, error) {
	var names []string
	for _, column := range columns() {
		if strings.EqualFold(column.Name, strings.TrimSpace(name)) {
			return column, nil
		}
		names = append(names, column.Name)
	}
	return Column{}, input.Unknown("column", name, names)
}

func (c Column) cell(r *Result) reflect.Value {
	return reflect.Indirect(reflect.ValueOf(r).Elem().Field(c.field))
}

func (c Column) isNumber() bool { return c.Type == "int64" || c.Type == "float64" }

// setNumber sets a numeric column, to null for NaN. It never writes through the pointer, which rows share.
func (c Column) setNumber(r *Result, value float64) {
	cell := reflect.ValueOf(r).Elem().Field(c.field)
	switch {
	case math.IsNaN(value):
		cell.SetZero()
	case c.Type == "int64":
		cell.Set(reflect.ValueOf(new(int64(math.Round(value)))))
	default:
		cell.Set(reflect.ValueOf(&value))
	}
}

func (c Column) copy(to, from *Result) {
	reflect.ValueOf(to).Elem().Field(c.field).Set(reflect.ValueOf(from).Elem().Field(c.field))
}

// Value returns the column's value in a row, of the column's Type, or nil.
func (c Column) Value(r *Result) any {
	if cell := c.cell(r); cell.IsValid() {
		return cell.Interface()
	}
	return nil
}

// Number returns the column's value in a row; ok is false for a null, and for a column that is not numeric.
func (c Column) Number(r *Result) (value float64, ok bool) {
	switch cell := c.cell(r); cell.Kind() {
	case reflect.Int64:
		return float64(cell.Int()), true
	case reflect.Float64:
		return cell.Float(), true
	default:
		return 0, false
	}
}

// figure is a number as it is stored: to 12 significant digits, so that designs
// which differ only by rounding tie. What is not finite is null.
func figure(value float64) *float64 {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return nil
	}
	var buffer [32]byte
	rounded, _ := strconv.ParseFloat(string(strconv.AppendFloat(buffer[:0], value, 'e', 11, 64)), 64)
	return &rounded
}

func orZero[T any](pointer *T) (value T) {
	if pointer != nil {
		value = *pointer
	}
	return value
}

func orNull[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}
