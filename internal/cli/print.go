package cli

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/jedib0t/go-pretty/v6/text"
	"github.com/spf13/cobra"
)

// printJSON writes one object on one line.
func printJSON(w io.Writer, object any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(object)
}

// newTable returns a table in the program's one style; Render writes it to w.
func newTable(w io.Writer, header ...any) table.Writer {
	t := table.NewWriter()
	t.SetOutputMirror(w)
	t.Style().Options = table.Options{SeparateHeader: true, SeparateColumns: true}
	t.Style().Box = table.BoxStyle{MiddleHorizontal: "-", MiddleSeparator: "  ", MiddleVertical: "  "}
	t.Style().Format.Header = text.FormatDefault
	t.SuppressTrailingSpaces()
	if len(header) > 0 {
		t.AppendHeader(header)
	}
	return t
}

// warn writes each message to standard error.
func warn(cmd *cobra.Command, messages ...string) {
	for _, message := range messages {
		fmt.Fprintln(cmd.ErrOrStderr(), "warning:", message)
	}
}

// alignRight aligns a table's columns of numbers, counted from 1.
func alignRight(t table.Writer, columns ...int) {
	var configs []table.ColumnConfig
	for _, number := range columns {
		configs = append(configs, table.ColumnConfig{Number: number, Align: text.AlignRight, AlignHeader: text.AlignRight})
	}
	t.SetColumnConfigs(configs)
}
