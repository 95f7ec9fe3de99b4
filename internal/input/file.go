package input

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"
	"path/filepath"

	"github.com/dustin/go-humanize"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The largest files that are read: networks, tables and matrices; and TOML.
const (
	MaxDataBytes     = 1 << 30
	MaxSettingsBytes = 1 << 20
)

// ReadText returns a file as UTF-8 without a byte-order mark. A relative path
// starts at dir. A file above limit bytes is refused before it is read.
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
	if info.Size() > limit {
		return nil, Errorf("%s has %s bytes; the limit is %s", path, humanize.Comma(info.Size()), humanize.IBytes(uint64(limit)))
	}
	// A pipe has no size to look at beforehand.
	limited := &io.LimitedReader{R: bufio.NewReaderSize(file, 1<<16), N: limit + 1}
	text := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	if _, err := text.ReadFrom(transform.NewReader(limited, unicode.BOMOverride(transform.Nop))); err != nil {
		return nil, Errorf("%w", err)
	}
	if limited.N == 0 {
		return nil, Errorf("%s is longer than the limit of %s", path, humanize.IBytes(uint64(limit)))
	}
	return text.Bytes(), nil
}

// Digest is a short fingerprint of content, by which a change is noticed.
func Digest(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:8])
}
