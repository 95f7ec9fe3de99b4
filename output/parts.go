package output

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"toposweep/explorer"
)

const partsDir = "parts"

// Load returns the rows of the last finished run and of every part since.
func (f *folder) Load() ([]explorer.Result, error) {
	paths := []string{f.path(designsFile)}
	entries, err := os.ReadDir(f.path(partsDir))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), "part-") && strings.HasSuffix(entry.Name(), ".parquet") {
			paths = append(paths, f.path(partsDir, entry.Name()))
		}
	}
	var batches [][]explorer.Result
	for i, path := range paths {
		results, err := readParquet(path)
		switch {
		case errors.Is(err, fs.ErrNotExist): // no run has finished, or another shard has set the part aside
		case errors.Is(err, errDamaged):
			f.warn(fmt.Sprintf("%v; it is kept as %s.damaged, and its designs are evaluated again", err, path))
			if err := os.Rename(path, path+".damaged"); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return nil, err
			}
		case err != nil:
			return nil, err
		default:
			batches = append(batches, results.Rows)
			if i > 0 {
				f.read = append(f.read, path)
			}
		}
	}
	return slices.Concat(batches...), nil
}

// Save writes one new part.
func (f *folder) Save(rows []explorer.Result) error {
	path := f.path(partsDir, "part-"+strings.ToLower(rand.Text())+".parquet")
	err := os.MkdirAll(f.path(partsDir), 0o777)
	if err == nil {
		err = writeRows(path, rows)
	}
	if err != nil {
		return keptSoFar(err)
	}
	f.read = append(f.read, path)
	return nil
}

func keptSoFar(err error) error {
	return fmt.Errorf("%w; the results saved so far are kept, and the same command goes on from them", err)
}

// removeParts deletes the parts whose rows are now in designs.parquet.
func (f *folder) removeParts() {
	for _, path := range f.read {
		_ = os.Remove(path) // a part that stays is read again, and does no harm
	}
	_ = os.Remove(f.path(partsDir))
}
