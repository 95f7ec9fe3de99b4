package output

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"toposweep/explorer"
	"toposweep/internal/atomicfile"
	"toposweep/internal/input"
)

// folder is a results folder that this process has claimed for one sweep.
type folder struct {
	dir   string
	warn  func(string)
	locks []*os.File
	// read lists the parts that Load has read or Save has written.
	read []string
}

// openFolder locks a folder and claims it. Shards share it with each other;
// any other run has it alone.
func openFolder(dir string, plan *explorer.Plan, options Options) (*folder, error) {
	// Shards start together, and take turns up to the end of their claim.
	turn, err := lock(dir, "claim", syscall.LOCK_EX)
	if err != nil {
		return nil, err
	}
	defer turn.Close()

	f := &folder{dir: dir, warn: options.Warn}
	if options.Shards == 0 {
		err = f.hold("run", syscall.LOCK_EX)
	} else if err = f.hold("run", syscall.LOCK_SH); err == nil {
		err = f.hold(fmt.Sprintf("shard-%d-of-%d", options.Shard, options.Shards), syscall.LOCK_EX)
	}
	if err == nil {
		err = f.claim(plan, options)
	}
	if err != nil {
		f.close()
		return nil, err
	}
	return f, nil
}

func (f *folder) hold(name string, how int) error {
	file, err := lock(f.dir, name, how|syscall.LOCK_NB)
	if errors.Is(err, errBusy) {
		return fmt.Errorf("another run is using %s; wait for it to end, or choose another folder", f.dir)
	}
	if err == nil {
		f.locks = append(f.locks, file)
	}
	return err
}

func (f *folder) close() {
	for _, file := range f.locks {
		file.Close()
	}
}

func (f *folder) path(name ...string) string {
	return filepath.Join(append([]string{f.dir}, name...)...)
}

func (f *folder) claim(plan *explorer.Plan, options Options) error {
	wanted := claimOf(plan)
	stored, err := f.storedClaim()
	if err != nil {
		return err
	}
	if difference := wanted.differenceFrom(stored); stored.Sweep != "" && difference != "" {
		if !options.Update {
			return input.Errorf("%s holds the results of a different sweep (%s); add --update to keep the rows that still hold and evaluate the rest, or choose another folder with -o",
				f.dir, difference)
		}
		if options.Shards > 0 {
			// Other shards must not be running the sweep that this one replaces.
			run := int(f.locks[0].Fd())
			if syscall.Flock(run, syscall.LOCK_EX|syscall.LOCK_NB) != nil || syscall.Flock(run, syscall.LOCK_SH) != nil {
				return fmt.Errorf("shards of a different sweep are using %s; wait for them to end", f.dir)
			}
		}
	}
	// In this order, so that a sweep.toml without a claim is never this program's.
	if err := atomicfile.WriteText(f.path(claimFile), wanted.String()); err != nil {
		return err
	}
	return atomicfile.WriteText(f.path(sweepFile), plan.Sweep().String())
}

// storedClaim returns the folder's claim, or the zero claim for a folder that is free.
func (f *folder) storedClaim() (claim, error) {
	stored, err := readClaim(f.dir)
	if !errors.Is(err, fs.ErrNotExist) {
		return stored, err
	}
	results, err := readParquet(f.path(designsFile))
	if err == nil {
		return results.claim, nil
	}
	if !errors.Is(err, fs.ErrNotExist) {
		return claim{}, err
	}
	for _, name := range []string{sweepFile, frontFile, reportFile} {
		if _, err := os.Stat(f.path(name)); err == nil {
			return claim{}, input.Errorf("%s is not part of a sweep's results, and would be overwritten; choose another folder with -o", f.path(name))
		}
	}
	return claim{}, nil
}

// removeLeftovers deletes the half-written files of runs that were killed. The folder must be held alone.
func (f *folder) removeLeftovers() {
	for _, dir := range []string{f.dir, f.path(partsDir), f.path(figuresDir)} {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if strings.HasSuffix(entry.Name(), atomicfile.Suffix) {
				_ = os.Remove(filepath.Join(dir, entry.Name())) // a leftover only takes room
			}
		}
	}
}
