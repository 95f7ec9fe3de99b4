package topology

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"toposweep/internal/graph"
	"toposweep/internal/input"
)

// Source is where names come from.
type Source struct {
	// Dir is where relative paths start. Empty means the working directory.
	Dir string
	// Seed is the seed of a shape that names none, 1 if nil.
	Seed *uint64
	// ReachTiles, if above 0, has families sized for silicon, where each endpoint is a square tile. Those that choose
	// their links then keep them to so many sides of a tile, which may be infinite. It does not change what a name means.
	ReachTiles float64
}

// Parse is [Source.Parse] with the zero Source.
func Parse(name string) (Shape, error) { return Source{}.Parse(name) }

// Parse reads "family:key=value,key=value", a file's path, "F,key=value" or
// "file:path=F,key=value". Letter case and blanks do not matter outside a path.
// If the name is well formed but cannot be built, the error is an [*UnbuildableError].
func (s Source) Parse(name string) (Shape, error) {
	a, err := s.readName(strings.TrimSpace(name))
	if err != nil {
		return Shape{}, err
	}
	bp, err := a.plan()
	if refusal, ok := errors.AsType[*UnbuildableError](err); ok {
		return Shape{}, &UnbuildableError{Name: a.name(), Family: a.family.name, Reason: refusal.Reason}
	}
	if err != nil {
		return Shape{}, err
	}
	return seal(bp, a.name(), a.family.name), nil
}

func (a *arguments) plan() (*graph.Blueprint, error) {
	for _, p := range a.family.allParameters() {
		if err := p.checkRange(a.values[p.name]); err != nil {
			return nil, err
		}
	}
	bp, err := a.family.plan(a)
	if err != nil {
		return nil, err
	}
	if err := checkSize(float64(bp.Counts.Routers), float64(bp.Counts.Endpoints)); err != nil {
		return nil, err
	}
	if bp, err = withCopies(bp, a); err != nil {
		return nil, err
	}
	return withFailures(bp, a)
}

// seal names a blueprint, and makes its Build refuse what is past the limit.
func seal(bp *graph.Blueprint, name, family string) Shape {
	bp.Name, bp.Family = name, family
	if channels := bp.Counts.Channels; channels > graph.MaxChannels {
		bp.Build = func() (*graph.Graph, error) {
			reason := "it has " + input.Figure(float64(channels)) + " channels; the limit is " + input.Figure(graph.MaxChannels)
			return nil, &UnbuildableError{Name: name, Family: family, Reason: reason}
		}
	}
	return graph.Seal[Shape](bp)
}

// fileFamily is the family that a bare path belongs to, as its parameter path.
const fileFamily = "file"

func (s Source) readName(name string) (*arguments, error) {
	if name == "" {
		return nil, input.Errorf("expected a topology, such as torus:dims=8x8, or a file's path")
	}
	head, pairs, hasPairs := strings.Cut(name, ":")
	a := &arguments{source: s, family: findFamily(squeeze(head)), values: map[string]value{}}
	if (a.family == nil || !hasPairs) && (isPlainlyPath(name) || s.hasFile(name) || s.hasFile(beforeKeys(name))) {
		a.family = findFamily(fileFamily)
		path := name
		pairs = ""
		if before := beforeKeys(name); before != name && !s.hasFile(name) {
			path, pairs = before, name[len(before)+1:]
		}
		a.values["path"] = value{text: path}
	}
	if a.family == nil {
		return nil, unknownFamily(squeeze(head))
	}
	if err := a.readPairs(pairs); err != nil {
		return nil, input.Errorf("%s: %w", name, err)
	}
	return a, nil
}

// isPlainlyPath reports whether a name cannot be a family's, even a misspelt one.
func isPlainlyPath(name string) bool {
	head, _, _ := strings.Cut(name, ":")
	return strings.ContainsAny(head, `./\`)
}

func (s Source) hasFile(path string) bool {
	if !filepath.IsAbs(path) {
		path = filepath.Join(s.Dir, path)
	}
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

// nextKey finds the commas that end a value. Others belong to it, as in a path.
var nextKey = regexp.MustCompile(`,[\w\s\p{Zs}-]*=`)

func beforeKeys(name string) string { return nextKey.Split(name, 2)[0] }

func (a *arguments) readPairs(pairs string) error {
	parameters := a.family.allParameters()
	for rest := strings.TrimSuffix(strings.TrimSpace(pairs), ","); rest != ""; {
		pair := rest
		if at := nextKey.FindStringIndex(rest); at != nil {
			pair, rest = rest[:at[0]], rest[at[0]+1:]
		} else {
			rest = ""
		}
		if err := a.readPair(pair, parameters); err != nil {
			return err
		}
	}
	for _, p := range parameters {
		if p.fallback == "" && !a.has(p.name) {
			return input.Errorf("%s= is missing (%s), as in %s", p.name, p.meaning, a.family.example)
		}
	}
	return nil
}

func (a *arguments) readPair(pair string, parameters []parameter) error {
	key, text, isPair := strings.Cut(pair, "=")
	if !isPair {
		return input.Errorf("expected key=value, as in %s, got %q", a.family.example, pair)
	}
	key = squeeze(key)
	at := slices.IndexFunc(parameters, func(p parameter) bool { return p.name == key })
	if at < 0 {
		var keys []string
		for _, p := range parameters {
			keys = append(keys, p.name)
		}
		return input.Unknown(a.family.name+" parameter", key, keys)
	}
	if a.has(key) {
		return input.Errorf("%s is given twice", key)
	}
	v, err := parameters[at].read(text)
	if err != nil {
		return input.Errorf("%s: %w", key, err)
	}
	a.values[key] = v
	return nil
}
