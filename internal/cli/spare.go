package cli

import (
	"os"
	"strings"

	"toposweep/internal/input"
)

// spareInputs refuses to write to a file that the design, or one of the further names, reads.
func (f *designFlags) spareInputs(path string, names ...string) error {
	output, err := os.Stat(path)
	if err != nil || !output.Mode().IsRegular() {
		return nil //nolint:nilerr // there is nothing to lose
	}
	for _, name := range append(names, f.Routing, f.Traffic, f.technology) {
		for _, candidate := range pathsIn(name) {
			if read, err := os.Stat(candidate); err == nil && os.SameFile(read, output) {
				return input.Errorf("%s is read by this command, and would be overwritten; name another file to write", path)
			}
		}
	}
	return nil
}

// pathsIn returns the parts of a name that may be paths, as in FILE, lfts:FILE or FILE,dead=FILE.
func pathsIn(name string) (paths []string) {
	for _, part := range append(strings.Split(name, ","), name) {
		_, afterColon, _ := strings.Cut(part, ":")
		_, afterEquals, _ := strings.Cut(part, "=")
		paths = append(paths, strings.TrimSpace(part), strings.TrimSpace(afterColon), strings.TrimSpace(afterEquals))
	}
	return paths
}
