//go:build external

package output

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"toposweep/internal/atomicfile"
)

// browserTests holds the tests of the page, which Selenium runs, and the sweeps that they read.
const browserTests = "testdata/browser"

var browsers = []string{"chromium", "firefox"}

// inBrowser runs Python on the browser tests. They find each report in a folder of its own under reports.
func inBrowser(t testing.TB, browser, reports string, arguments ...string) string {
	t.Helper()
	python := exec.CommandContext(t.Context(), "python", arguments...)
	python.Dir = browserTests
	python.Env = append(os.Environ(), "TEST_BROWSER="+browser, "TEST_REPORTS="+reports, "PYTHONDONTWRITEBYTECODE=1")
	printed, err := python.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, printed)
	}
	return string(printed)
}

func writeLargeReport(t testing.TB, reports string) *Results {
	t.Helper()
	results, dir := manyDesigns(t, 100_000, 8), filepath.Join(reports, "large")
	if err := os.Mkdir(dir, 0o777); err != nil {
		t.Fatal(err)
	}
	if err := results.WriteReport(dir); err != nil {
		t.Fatal(err)
	}
	return results
}

func TestTheReportInBrowsers(t *testing.T) {
	reports := t.TempDir()
	// The tests run the commands that the page gives.
	if printed, err := exec.CommandContext(t.Context(), "go", "build", "-o", filepath.Join(reports, "toposweep"), "..").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, printed)
	}
	rows := map[string]*Results{"large": writeLargeReport(t, reports).Front()}
	for _, path := range must(filepath.Glob(browserTests + "/sweeps/*.toml")) {
		name := strings.TrimSuffix(filepath.Base(path), ".toml")
		rows[name] = must(Run(t.Context(), planOf(reports, string(must(os.ReadFile(path)))), filepath.Join(reports, name), Options{}))
	}
	dir, results := reviewed(t)
	if err := os.Symlink(dir, filepath.Join(reports, "names")); err != nil {
		t.Fatal(err)
	}
	rows["names"] = results
	for name, results := range rows {
		if err := atomicfile.Write(filepath.Join(reports, name, "rows.csv"), results.WriteCSV); err != nil {
			t.Fatal(err)
		}
	}
	for _, browser := range browsers {
		t.Run(browser, func(t *testing.T) {
			t.Parallel()
			t.Log(inBrowser(t, browser, reports, "-m", "pytest", "-q", "--tb=short", "-p", "no:cacheprovider"))
		})
	}
}

// BenchmarkOpenReport opens the page of 100,000 designs. Its time runs from the request to the first frame with the plot and the table.
func BenchmarkOpenReport(b *testing.B) {
	reports := b.TempDir()
	writeLargeReport(b, reports)
	for _, browser := range browsers {
		b.Run(browser, func(b *testing.B) {
			total := 0.0
			for b.Loop() {
				total += must(strconv.ParseFloat(strings.TrimSpace(inBrowser(b, browser, reports, "time_opening.py")), 64))
			}
			b.ReportMetric(total/float64(b.N)*1e6, "ns/op") // without starting the browser
		})
	}
}
