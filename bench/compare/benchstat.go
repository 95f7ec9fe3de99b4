package main

import (
	"bytes"
	"encoding/csv"
	"errors"
	"regexp"
	"strconv"
	"strings"
)

// benchstat runs at a fixed version, outside the product's go.mod.
func benchstat(args ...string) ([]byte, error) {
	const tool = "golang.org/x/perf/cmd/benchstat@v0.0.0-20260908200009-22c9c6c9d4da"
	return run(".", "go", append([]string{"run", tool}, args...)...)
}

// slowdowns reads benchstat's CSV of times, and returns the benchmarks whose
// rise is both significant and over the given percentage.
func slowdowns(table []byte, percent float64) ([]string, error) {
	// A row is: name, base, its interval, new, its interval, the change or "~", and the p-value.
	const changeField, testField = 5, 6
	reader := csv.NewReader(bytes.NewReader(table))
	reader.FieldsPerRecord = -1
	rows, err := reader.ReadAll()
	if err != nil {
		return nil, err
	}
	var slower []string
	compared := false
	for _, row := range rows {
		if len(row) <= testField || !strings.HasPrefix(row[testField], "p=") {
			continue
		}
		compared = true
		change, err := strconv.ParseFloat(strings.TrimSuffix(row[changeField], "%"), 64)
		if err == nil && change > percent {
			slower = append(slower, row[0])
		}
	}
	if !compared {
		return nil, errors.New("the two revisions have no benchmark of that name in common")
	}
	return slower, nil
}

var coreSuffix = regexp.MustCompile(`-\d+$`)

// only returns the -bench pattern for exactly these of benchstat's names.
func only(names []string) string {
	var alternatives []string
	for _, name := range names {
		var levels []string
		for level := range strings.SplitSeq("Benchmark"+coreSuffix.ReplaceAllString(name, ""), "/") {
			// On one core there is no suffix, and what was cut is part of the name.
			levels = append(levels, "^"+regexp.QuoteMeta(level)+`(-\d+)?$`)
		}
		alternatives = append(alternatives, strings.Join(levels, "/"))
	}
	return strings.Join(alternatives, "|")
}
