//go:build external

package output

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"toposweep/explorer"
)

// browser is a report, open in Chromium. A console error or a request fails the test.
type browser struct {
	t   *testing.T
	ctx context.Context
}

func openReport(t *testing.T, dir string, width int64) browser {
	t.Helper()
	ctx, stop := context.WithTimeout(context.Background(), 3*time.Minute)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:], chromedp.NoSandbox)...)
	t.Cleanup(stop)
	address := "file://" + filepath.Join(dir, reportFile)
	ctx, stop = chromedp.NewContext(ctx, chromedp.WithListener(func(event any) {
		switch e := event.(type) {
		case *runtime.EventExceptionThrown:
			t.Errorf("the page threw %v", e.ExceptionDetails)
		case *runtime.EventConsoleAPICalled:
			t.Errorf("the page wrote to the console: %s", e.Type)
		case *log.EventEntryAdded:
			t.Errorf("the browser logged %s", e.Entry.Text)
		case *network.EventRequestWillBeSent:
			if url := e.Request.URL; url != address && !strings.HasPrefix(url, "data:") {
				t.Errorf("the page asked for %s", url)
			}
		}
	}))
	t.Cleanup(stop)
	b := browser{t, ctx}
	b.run(chromedp.EmulateViewport(width, 900), chromedp.Navigate(address), chromedp.WaitVisible(chromedp.CSS("#table-body tr")))
	return b
}

func (b browser) run(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, actions...); err != nil {
		b.t.Fatal(err)
	}
}

func (b browser) click(selector string) { b.run(chromedp.Click(chromedp.CSS(selector))) }

func (b browser) choose(selector, value string) {
	b.run(chromedp.Evaluate[chromedp.Void](fmt.Sprintf(`{ const menu = document.querySelector(%q); menu.value = %q; menu.dispatchEvent(new Event("change")); }`, selector, value)))
}

func (b browser) texts(selector string) []string {
	return must(chromedp.Run(b.ctx, chromedp.Evaluate[[]string](fmt.Sprintf(`[...document.querySelectorAll(%q)].map((e) => e.textContent)`, selector))))
}

func (b browser) number(expression string) float64 {
	return must(chromedp.Run(b.ctx, chromedp.Evaluate[float64](expression)))
}

func (b browser) wantText(selector, want string) {
	b.t.Helper()
	if got := strings.Join(b.texts(selector), "\n"); !strings.Contains(got, want) {
		b.t.Errorf("%s shows %q, want %q", selector, got, want)
	}
}

// countIn counts the matching rows on the page's first front.
func countIn(rows []explorer.Result, matches func(explorer.Result) bool) (n int) {
	for _, r := range rows {
		if r.TargetEndpoints != nil && *r.TargetEndpoints == 16 && r.Scenario == "base" && matches(r) {
			n++
		}
	}
	return n
}

func TestAReviewInChromium(t *testing.T) {
	dir, results := reviewed(t)
	b := openReport(t, dir, 1366)
	b.wantText("#answer .verdict", hostileName)
	b.wantText("#tally", fmt.Sprint(countIn(results.Rows, func(explorer.Result) bool { return true }), " of "))
	shortlisted := countIn(results.Rows, func(r explorer.Result) bool { return r.Shortlist })
	if got := b.texts("#answer article:first-child .shortlist .name"); shortlisted == 0 || len(got) != shortlisted {
		t.Errorf("the answer lists %v, want a shortlist of %d", got, shortlisted)
	}
	b.wantText("#table-body tr:first-child .badge", "Shortlist")

	b.choose("#x", "wire_length_m")
	b.click("#x-log")
	b.wantText("#axes", "Wire length")

	b.run(chromedp.SendKeys(chromedp.CSS("#search"), "torus"))
	b.choose("#add-filter", "vcs")
	b.run(chromedp.SendKeys(chromedp.CSS(`.rule input[name="low"]`), "2"))
	tori := countIn(results.Rows, func(r explorer.Result) bool { return r.Family == "torus" && *r.VCs >= 2 })
	if got := b.texts("#tally")[0]; tori == 0 || !strings.HasPrefix(got, fmt.Sprint(tori, " of ")) {
		t.Errorf("the filters leave %q, want %d", got, tori)
	}
	b.click("#clear-filters")

	b.click(`#table-head [data-key="cost"]`)
	var costs []float64
	for _, text := range b.texts(`#table-body [data-column="cost"]`) {
		costs = append(costs, must(strconv.ParseFloat(strings.ReplaceAll(text, ",", ""), 64)))
	}
	if len(costs) < 2 || !slices.IsSorted(costs) {
		t.Errorf("sorted by cost, the table has %v", costs)
	}

	b.click("#clear-selection")
	b.click("#table-body tr:nth-child(1) input")
	b.click("#table-body tr:nth-child(3) input")
	names := b.texts("#table-body .name")
	if got := b.texts("#comparison thead .name"); !slices.Equal(got, []string{names[0], names[2]}) {
		t.Errorf("compared %v, out of %v", got, names)
	}
	b.run(chromedp.SendKeys(chromedp.CSS("#search"), "script"))
	b.click("#table-body tr input")
	b.wantText("#comparison .command", `toposweep eval \</script\>\<b\>.edges --routing`)
	b.wantText("#scenarios", "cheap-optics")
	b.wantText("#scenarios .verdict", "Best worst case: ")
	if b.number(`document.querySelectorAll("#growth figure svg").length`) != 3 {
		t.Error("want three plots of growth")
	}
}

func TestThePageFitsAPhone(t *testing.T) {
	dir, _ := reviewed(t)
	if width := openReport(t, dir, 390).number("document.documentElement.scrollWidth"); width > 390 {
		t.Errorf("the page is %v pixels wide", width)
	}
}

func TestAThinnedPageKeepsTheWholeFront(t *testing.T) {
	dir, results := t.TempDir(), hundredThousand(t)
	if err := results.WriteReport(dir); err != nil {
		t.Fatal(err)
	}
	b := openReport(t, dir, 1366)
	t.Logf("open after %.0f ms; a new axis takes %.0f ms", b.number("performance.now()"),
		b.number(`{ const start = performance.now(); document.querySelector("#y").dispatchEvent(new Event("change")); performance.now() - start }`))
	b.wantText("#tally", "thinned from")
	onFront := countIn(results.Rows, func(r explorer.Result) bool { return r.Pareto })
	if got := b.texts(`#standings [data-key="0"] small`); onFront == 0 || !slices.Equal(got, []string{strconv.Itoa(onFront)}) {
		t.Errorf("the page has %v designs on the front, want %d", got, onFront)
	}
}
