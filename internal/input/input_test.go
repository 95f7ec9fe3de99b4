package input

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestCount(t *testing.T) {
	for text, want := range map[string]int64{"0": 0, " 1_000_000 ": 1e6, "1e6": 1e6, "2.5E3": 2500, "2^20": 1 << 20, "3^20": 3486784401} {
		if got, err := Count(text); err != nil || got != want {
			t.Errorf("%q: got %d, %v; want %d", text, got, err, want)
		}
	}
	for _, text := range []string{"", "-1", "1.5", "0x10", "1,000", "2^64", "1e999", "nan", "1__0"} {
		if got, err := Count(text); !IsInvalid(err) {
			t.Errorf("%q: got %d, %v; want a refusal", text, got, err)
		}
	}
}

func TestReadText(t *testing.T) {
	dir := t.TempDir()
	for _, saved := range []string{"ab", "\xef\xbb\xbfab", "\xff\xfea\x00b\x00", "\xfe\xff\x00a\x00b"} {
		if err := os.WriteFile(filepath.Join(dir, "f"), []byte(saved), 0o600); err != nil {
			t.Fatal(err)
		}
		if text, err := ReadText(dir, "f", 6); err != nil || string(text) != "ab" {
			t.Errorf("%q: got %q, %v", saved, text, err)
		}
	}
	if _, err := ReadText(dir, "f", 5); !IsInvalid(err) || !strings.Contains(err.Error(), "has 6 bytes; the limit is 5 B") {
		t.Errorf("got %v", err)
	}
}
