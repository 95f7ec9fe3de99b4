package sweeps

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"toposweep/internal/input"
)

//go:embed ready/*.toml
var ready embed.FS

// Names lists the ready-made sweeps.
func Names() []string {
	files, _ := fs.Glob(ready, "ready/*.toml") // the pattern is valid
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = stem(file)
	}
	return names
}

// Text returns the file of a ready-made sweep.
func Text(name string) (string, error) {
	text, err := ready.ReadFile("ready/" + strings.ToLower(name) + ".toml")
	if err != nil {
		return "", input.Unknown("sweep", name, Names())
	}
	return string(text), nil
}

// Load returns the ready-made sweep of that name, or else reads a sweep file.
func Load(nameOrPath string) (*Sweep, error) {
	text, unknown := Text(nameOrPath)
	if unknown == nil {
		return Parse(strings.ToLower(nameOrPath), text)
	}
	data, err := input.ReadText("", nameOrPath, input.MaxSettingsBytes)
	if errors.Is(err, os.ErrNotExist) && nameOrPath == stem(nameOrPath) {
		return nil, fmt.Errorf("no file is called %s, and %w", nameOrPath, unknown)
	}
	if err != nil {
		return nil, err
	}
	return Parse(nameOrPath, string(data))
}

func stem(path string) string {
	return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
}
