package output

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"

	"github.com/parquet-go/parquet-go"

	"toposweep/explorer"
	"toposweep/internal/atomicfile"
	"toposweep/internal/input"
	"toposweep/sweeps"
)

// format is the version of the results. Raise it, add an upgrade to
// decodeParquet and a folder to testdata, when a release adds a column or changes one's meaning.
const format = 2

// The keys of the Parquet metadata.
const (
	formatKey       = "toposweep.format"
	versionKey      = "toposweep.version"
	nameKey         = "toposweep.name"
	sweepKey        = "toposweep.sweep"
	technologiesKey = "toposweep.technologies"
	coverageKey     = "toposweep.coverage"
	claimKey        = "toposweep.inputs"
	inspectionsKey  = "toposweep.inspections"
)

const rowsPerGroup = 1 << 16

// errDamaged marks a file that is cut off, corrupt, or not Parquet at all.
var errDamaged = errors.New("it is cut off, damaged or not a Parquet file")

// WriteParquet writes the rows with their metadata. The file appears whole or not at all.
func (r *Results) WriteParquet(path string) error {
	options := []parquet.WriterOption{
		parquet.KeyValueMetadata(versionKey, r.Version),
		parquet.KeyValueMetadata(claimKey, r.claim.String()),
	}
	for key, value := range map[string]any{technologiesKey: r.Technologies, coverageKey: r.Coverage, inspectionsKey: r.inspections} {
		text, err := json.Marshal(value)
		if err != nil {
			return err
		}
		options = append(options, parquet.KeyValueMetadata(key, string(text)))
	}
	if r.Sweep != nil {
		options = append(options, parquet.KeyValueMetadata(nameKey, r.Sweep.Name), parquet.KeyValueMetadata(sweepKey, r.Sweep.String()))
	}
	return writeRows(path, r.Rows, options...)
}

func writeRows(path string, rows []explorer.Result, options ...parquet.WriterOption) error {
	options = append(options,
		parquet.KeyValueMetadata(formatKey, strconv.Itoa(format)),
		parquet.Compression(&parquet.Zstd), parquet.MaxRowsPerRowGroup(rowsPerGroup))
	return atomicfile.Write(path, func(w io.Writer) error { return parquet.Write(w, rows, options...) })
}

// readParquet returns all that a file holds. Sweep has the defaults where the file, as a part does, has none.
func readParquet(path string) (*Results, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, input.Errorf("%w", err)
	}
	defer file.Close()
	results, err := decodeParquet(file)
	if err != nil {
		return nil, input.Errorf("%s: %w", path, err)
	}
	return results, nil
}

func decodeParquet(file *os.File) (results *Results, err error) {
	defer func() {
		if cause := recover(); cause != nil { // the library panics on some corrupt files
			results, err = nil, fmt.Errorf("%w (%v)", errDamaged, cause)
		}
	}()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	content, err := parquet.OpenFile(file, info.Size())
	if err != nil {
		return nil, fmt.Errorf("%w (%w)", errDamaged, err)
	}
	version, err := formatOf(content)
	if err != nil {
		return nil, err
	}
	if results, err = decodeMetadata(content); err != nil {
		return nil, err
	}
	if err := checkColumns(content.Schema()); err != nil {
		return nil, err
	}
	reader := parquet.NewGenericReader[explorer.Result](content)
	defer reader.Close()
	results.Rows = make([]explorer.Result, 0, min(content.NumRows(), 1<<21))
	for err == nil {
		batch := make([]explorer.Result, 256) // new each time, since the reader writes through the rows' pointers
		var n int
		n, err = reader.Read(batch)
		results.Rows = append(results.Rows, batch[:n]...)
	}
	if int64(len(results.Rows)) != content.NumRows() || !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%w (%w)", errDamaged, err)
	}
	if version == 1 {
		return results, upgradeFormat1(results)
	}
	return results, nil
}

// checkColumns lets a file lack a column that is newer than it, which the reader takes
// for nulls. Beside a column that no release has, that is a damaged name instead.
func checkColumns(schema *parquet.Schema) error {
	var missing []string
	for _, want := range parquet.SchemaOf(explorer.Result{}).Fields() {
		stored, ok := schema.Lookup(want.Name())
		switch {
		case !ok:
			missing = append(missing, want.Name())
		case stored.Node.Type().Kind() != want.Type().Kind() || stored.Node.Optional() != want.Optional():
			return fmt.Errorf("%w (the column %s has the wrong type)", errDamaged, want.Name())
		}
	}
	hasStranger := len(schema.Fields())+len(missing) > len(explorer.Columns())
	for _, name := range missing {
		if hasStranger || slices.Contains(firstColumns, name) {
			return fmt.Errorf("%w (it lacks the column %s)", errDamaged, name)
		}
	}
	return nil
}

func formatOf(content *parquet.File) (int, error) {
	text, ok := content.Lookup(formatKey)
	if !ok {
		return 0, fmt.Errorf("it is not a toposweep result: its metadata has no %s", formatKey)
	}
	version, err := strconv.Atoi(text)
	if err != nil || version < 1 || version > format {
		return 0, fmt.Errorf("it has results format %s, and this program reads formats up to %d; use a newer toposweep", text, format)
	}
	return version, nil
}

func decodeMetadata(content *parquet.File) (*Results, error) {
	results := &Results{Sweep: sweeps.New("results")}
	results.Version, _ = content.Lookup(versionKey)
	targets := map[string]any{technologiesKey: &results.Technologies, claimKey: &results.claim, coverageKey: &results.Coverage, inspectionsKey: &results.inspections}
	for key, target := range targets {
		if text, ok := content.Lookup(key); ok {
			if err := json.Unmarshal([]byte(text), target); err != nil {
				return nil, fmt.Errorf("%w (%s: %w)", errDamaged, key, err)
			}
		}
	}
	if text, ok := content.Lookup(sweepKey); ok {
		var err error
		if results.Sweep, err = sweeps.Parse(sweepKey, text); err != nil {
			return nil, err
		}
		results.Sweep.Name, _ = content.Lookup(nameKey)
	}
	return results, nil
}
