package input

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"unsafe"

	"github.com/dustin/go-humanize"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The largest files that are read: networks, tables and matrices; and TOML.
const (
	MaxDataBytes     = 1 << 30
	MaxSettingsBytes = 1 << 20
)

// bytesPerFileByte is the memory that is set aside for each byte of a file: for
// the text, for its copies while line ends are mended, and for what it holds.
const bytesPerFileByte = 8

// ReadText returns a file as UTF-8 without a byte-order mark. A relative path
// starts at dir. A file above limit bytes, or too large for the memory budget, is refused.
func ReadText(dir, path string, limit int64) ([]byte, error) {
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, Errorf("%w", err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, Errorf("%w", err)
	}
	limitText := humanize.IBytes(uint64(limit))
	if budget := MemoryBudget(); int64(budget)/bytesPerFileByte < limit {
		limit = int64(budget) / bytesPerFileByte
		limitText = humanize.IBytes(uint64(limit)) + " within the memory budget of " + budget.String()
	}
	if info.Size() > limit {
		return nil, Errorf("%s has %s bytes; the limit is %s", path, humanize.Comma(info.Size()), limitText)
	}
	// A pipe has no size to look at beforehand.
	limited := &io.LimitedReader{R: file, N: limit + 1}
	decoded := transform.NewReader(limited, unicode.BOMOverride(transform.Nop))
	text := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	if _, err := text.ReadFrom(textOnly{decoded, path}); err != nil {
		return nil, Errorf("%w", err)
	}
	if limited.N == 0 {
		return nil, Errorf("%s is longer than the limit of %s", path, limitText)
	}
	return text.Bytes(), nil
}

// textOnly stops at the first sign that a file is not text.
type textOnly struct {
	io.Reader
	path string
}

func (t textOnly) Read(buffer []byte) (int, error) {
	n, err := t.Reader.Read(buffer)
	if bytes.IndexByte(buffer[:n], 0) >= 0 {
		return 0, Errorf("%s: expected text, got a zero byte; unpack an archive, and save a workbook as CSV in UTF-8", t.path)
	}
	return n, err
}

// ReadData is ReadText for a network or a table. It also returns the file's Digest.
func ReadData(dir, path string) (text, digest string, err error) {
	content, err := ReadText(dir, path, MaxDataBytes)
	if err != nil {
		return "", "", err
	}
	// Nothing else holds the content, and a copy could be a gigabyte.
	return unsafe.String(unsafe.SliceData(content), len(content)), Digest(content), nil
}

// Digest is a short fingerprint of content, by which a change is noticed.
func Digest(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:8])
}

// PlainLineEnds ends each line with \n alone. Python's csv module can write \r\r\n on Windows.
func PlainLineEnds(text string) string {
	if strings.IndexByte(text, '\r') >= 0 {
		for _, end := range []string{"\r\r\n", "\r\n", "\r"} {
			text = strings.ReplaceAll(text, end, "\n")
		}
	}
	return text
}

// Lines yields each line with its number, from 1, and without its \n.
func Lines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.Lines(text) {
			number++
			if !yield(number, strings.TrimSuffix(line, "\n")) {
				return
			}
		}
	}
}
