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
	"toposweep/internal/review"
	"toposweep/sweeps"
)

//go:embed web/*.html web/*.css web/*.js
var web embed.FS

// page is what the templates in web/ are given.
type page struct {
	Sweep   *sweeps.Sweep
	Version string
	// Designs, OnFronts and Fronts are counts. Held is how many designs the page has, if it has not all.
	Designs, OnFronts, Fronts, Held int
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
	v := &viewer{Report: r, named: map[*explorer.Result]bool{}}
	p := page{
		Sweep: r.source.Sweep, Version: r.source.Version, Designs: len(r.source.Rows), Fronts: len(r.answers),
		Answers: v.answerViews(), Growth: v.growthViews(), Scenarios: v.scenarioViews(),
		Assumptions: r.assumptions(), Technologies: r.source.Technologies,
	}
	for _, a := range r.answers {
		p.OnFronts += len(a.Best)
	}
	d := r.dataOf(r.thin(v.named))
	if held := len(d.Standings); held < p.Designs {
		p.Held = held
	}
	encoded, err := d.encode()
	if err != nil {
		return err
	}
	script := joinModules()
	digest := sha256.Sum256([]byte(script))
	p.Style, p.Script, p.Data = template.CSS(joinFiles("web/*.css")), template.JS(script), template.JS(encoded)
	p.ScriptDigest = base64.StdEncoding.EncodeToString(digest[:])

	templates, err := template.New("page.html").Funcs(template.FuncMap{
		"count":    review.Count[int],
		"families": familiesOf,
		// A long name breaks between its parameters, and not within a number.
		"parameters": func(name string) []string { return strings.SplitAfter(name, ",") },
		"number":     func(n int) string { return review.Text(int64(n)) },
	}).ParseFS(web, "web/*.html")
	if err != nil {
		return err
	}
	return templates.Execute(w, p)
}

// joinFiles joins embedded files by name, but for main.js, which starts the others and so comes last.
func joinFiles(pattern string) string {
	names, _ := fs.Glob(web, pattern) // the patterns are valid
	if at := slices.Index(names, "web/main.js"); at >= 0 {
		names = append(slices.Delete(names, at, at+1), "web/main.js")
	}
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
	return regexp.MustCompile(`(?m)^import [^;]*;\n`).ReplaceAllString(joinFiles("web/*.js"), "")
}
