package cli

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"toposweep/explorer"
)

// block is a fenced block of a page. Its opening line may name a file after the language.
type block struct{ language, file, text string }

var (
	fence = regexp.MustCompile("(?ms)^```(\\w*) ?(\\S*)\n(.*?)^```$")
	link  = regexp.MustCompile(`\]\(([^):#]+)[#)]`)
)

func inProject(t *testing.T, path string) string {
	absolute, err := filepath.Abs(filepath.Join("../..", path))
	check(t, err)
	return absolute
}

func pages(t *testing.T) []string {
	docs, err := filepath.Glob(inProject(t, "docs/*.md"))
	check(t, err)
	return append([]string{inProject(t, "README.md")}, docs...)
}

func read(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	check(t, err)
	return string(text)
}

func blocksOf(t *testing.T, page string) []block {
	var blocks []block
	for _, match := range fence.FindAllStringSubmatch(read(t, page), -1) {
		blocks = append(blocks, block{match[1], match[2], match[3]})
	}
	return blocks
}

// The pages share one folder, as they do for a reader, so the quickstart sweep runs once.
func TestTheManualsCommandsRun(t *testing.T) {
	dir, ran := t.TempDir(), 0
	for _, page := range pages(t) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			var printed string
			for _, b := range blocksOf(t, page) {
				if b.file != "" {
					check(t, os.WriteFile(filepath.Join(dir, b.file), []byte(b.text), 0o666))
				}
				switch b.language {
				case "sh":
					printed = runBlock(t, dir, page, b)
					ran++
				case "output":
					checkShown(t, page, b, printed)
				}
			}
		})
	}
	if ran == 0 {
		t.Error("no command was found")
	}
}

// runBlock runs a block's toposweep commands, and returns all that they print.
func runBlock(t *testing.T, dir, page string, b block) (printed string) {
	for line := range strings.Lines(b.text) {
		if line = strings.Replace(line, "go run . ", "toposweep ", 1); !strings.HasPrefix(line, "toposweep ") {
			continue
		}
		cmd := exec.Command("sh", "-c", line)
		cmd.Dir = dir
		text, err := cmd.CombinedOutput()
		if exit, ok := errors.AsType[*exec.ExitError](err); ok && strings.Contains(line, fmt.Sprint("# exit status ", exit.ExitCode())) {
			err = nil
		}
		if err != nil {
			t.Errorf("%s: %s%v: %s", filepath.Base(page), line, err, text)
		}
		printed += string(text)
	}
	return printed
}

// checkShown wants each line of an output block among those that the commands before it printed.
// Blanks may differ, and "..." stands for the rest of a line.
func checkShown(t *testing.T, page string, b block, printed string) {
	squeeze := func(line string) string { return strings.Join(strings.Fields(line), " ") }
	for shown := range strings.Lines(b.text) {
		start, isCut := strings.CutSuffix(squeeze(shown), " ...")
		matches := func(line string) bool {
			return squeeze(line) == start || isCut && strings.HasPrefix(squeeze(line), start)
		}
		if !slices.ContainsFunc(strings.Split(printed, "\n"), matches) {
			t.Errorf("%s shows a line that was not printed:\n%sThe commands printed:\n%s", filepath.Base(page), shown, printed)
			return
		}
	}
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	all := pages(t)
	for i, page := range all {
		if i > 0 && !strings.Contains(read(t, all[0]), "(docs/"+filepath.Base(page)+")") {
			t.Errorf("the README does not list %s", page)
		}
		for _, match := range link.FindAllStringSubmatch(fence.ReplaceAllString(read(t, page), ""), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), match[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}

func TestTheManualHasEveryColumn(t *testing.T) {
	page := read(t, inProject(t, "docs/columns.md"))
	for _, c := range explorer.Columns() {
		if row := fmt.Sprintf("| `%s` | %s | %s | %s |\n", c.Name, c.Type, c.Unit, c.Meaning); !strings.Contains(page, row) {
			t.Errorf("docs/columns.md lacks the row\n%s", row)
		}
	}
}

func TestTheManualsProgramRunsInAnotherModule(t *testing.T) {
	texts := map[string]string{}
	for _, b := range blocksOf(t, inProject(t, "docs/go.md")) {
		texts[b.language] = b.text
	}
	project := inProject(t, ".")
	t.Chdir(t.TempDir())
	check(t, os.WriteFile("main.go", []byte(texts["go"]), 0o666))
	succeed(t, exec.Command("go", "mod", "init", "example"))
	succeed(t, exec.Command("go", "work", "init", ".", project))
	succeed(t, exec.Command("go", "build", "-buildvcs=false", "."))
	if printed := succeed(t, exec.Command("./example")); printed != texts["text"] {
		t.Errorf("it printed\n%s\nand the manual says\n%s", printed, texts["text"])
	}
}
