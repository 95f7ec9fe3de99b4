package report

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"io"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"toposweep/explorer"
	"toposweep/internal/graph"
	"toposweep/internal/review"
	"toposweep/sweeps"
)

//go:embed web/*.html web/*.css web/*.js
var web embed.FS

// page is what the templates in web/ are given.
type page struct {
	Sweep             *sweeps.Sweep
	Question, Version string
	// ReadsFiles says that the commands work only beside the sweep's files.
	ReadsFiles bool
	// Designs, OnFronts and Fronts are counts. Held is how many designs the page has, if it has not all.
	Designs, OnFronts, Fronts, Held int
	Summary                         summaryView
	Answers                         []answerView
	Growth                          []growthView
	Scenarios                       []scenarioView
	Assumptions                     []assumption
	Technologies                    map[string]string

	Style        template.CSS
	Script, Data template.JS
	ScriptDigest string
}

// WritePage writes the page, which needs no other file.
func (r *Report) WritePage(w io.Writer) error {
	v := &viewer{Report: r, named: map[*explorer.Result]bool{}, blueprints: map[string]*graph.Blueprint{}}
	// The page is for mailing, and the author's folder is of no use to its readers.
	sweep := *r.source.Sweep
	sweep.Dir = ""
	p := page{
		Sweep: &sweep, ReadsFiles: r.source.Sweep.Dir != "", Question: v.question(), Version: r.source.Version, Designs: len(r.source.Rows), Fronts: len(r.answers),
		Summary: v.summaryView(), Answers: v.answerViews(), Growth: v.growthViews(), Scenarios: v.scenarioViews(),
		Assumptions: r.assumptions(), Technologies: r.source.Technologies,
	}
	for _, a := range r.answers {
		p.OnFronts += len(a.Best)
	}
	encoded, held, err := r.fittingData(v.named, mostDataBytes)
	if err != nil {
		return err
	}
	if held < p.Designs {
		p.Held = held
	}
	script := joinModules()
	digest := sha256.Sum256([]byte(script))
	p.Style, p.Script, p.Data = template.CSS(joinFiles(styles...)), template.JS(script), template.JS(encoded)
	p.ScriptDigest = base64.StdEncoding.EncodeToString(digest[:])

	templates, err := template.New("page.html").Funcs(template.FuncMap{
		"count":    review.Count[int],
		"families": familiesOf,
		"heading":  review.ShortHeading,
		// A long name breaks between its parameters, and not within a number.
		"parameters": func(name string) []string { return strings.SplitAfter(name, ",") },
		"words":      func(command string) []string { return strings.Split(command, " ") },
		"number":     func(n int) string { return review.Text(int64(n)) },
	}).ParseFS(web, "web/*.html")
	if err != nil {
		return err
	}
	return templates.Execute(w, p)
}

// styles are in the order in which they override each other.
var styles = []string{"web/page.css", "web/answer.css", "web/explore.css", "web/phone.css", "web/print.css"}

func joinFiles(names ...string) string {
	var joined strings.Builder
	for _, name := range names {
		text, _ := web.ReadFile(name) // embedded, so it is there
		joined.Write(text)
	}
	return joined.String()
}

// joinModules makes one module of the script's files by dropping their imports. So no two may
// declare the same name, and none but main.js may use another's while it loads.
func joinModules() string {
	const starter = "web/main.js"
	names, _ := fs.Glob(web, "web/*.js") // the pattern is valid
	names = append(slices.DeleteFunc(names, func(name string) bool { return name == starter }), starter)
	return regexp.MustCompile(`(?m)^import [^;]*;\n`).ReplaceAllString(joinFiles(names...), "")
}
