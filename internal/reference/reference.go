// Package reference gives tests the right answers: tables from brute force,
// from linear programs, from BookSim 2, from OpenSM 3.3.23 and from published designs,
// among them the winners of Graph Golf and NetSmith's networks (Green and Thottethodi, 2024).
package reference

import (
	"bytes"
	"embed"
	"encoding/csv"
	"strconv"
	"testing"
)

//go:embed testdata/*.csv
var tables embed.FS

// Row is one line of a table, by column name.
type Row map[string]string

// Rows returns the table testdata/NAME.csv.
func Rows(t testing.TB, name string) []Row {
	t.Helper()
	data, err := tables.ReadFile("testdata/" + name + ".csv")
	if err != nil {
		t.Fatal(err)
	}
	records, err := csv.NewReader(bytes.NewReader(data)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	var rows []Row
	for _, record := range records[1:] {
		row := Row{}
		for i, column := range records[0] {
			row[column] = record[i]
		}
		rows = append(rows, row)
	}
	return rows
}

// Number returns a cell as a number, and fails the test if it is not one.
func (r Row) Number(t testing.TB, column string) float64 {
	t.Helper()
	value, err := strconv.ParseFloat(r[column], 64)
	if err != nil {
		t.Fatalf("column %s of %v: %v", column, r, err)
	}
	return value
}
