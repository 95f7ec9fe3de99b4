// Package version names this build of the program.
package version

import "runtime/debug"

// String returns the module's version as the Go tool stamped it: a tag, or else the commit's time and hash.
func String() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return "devel"
	}
	for _, module := range append(info.Deps, &info.Main) {
		if module.Path == "toposweep" && module.Version != "" && module.Version != "(devel)" {
			return module.Version
		}
	}
	return "devel"
}
