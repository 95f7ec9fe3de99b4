// Package atomicfile writes a file that appears whole or not at all, even if the machine loses power.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Suffix ends the name of a file that is still being written.
const Suffix = ".toposweep-partial"

// Write replaces the file at path with what write produces. On an error, the old file stays.
func Write(path string, write func(io.Writer) error) error {
	err := replace(path, write)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write %s: %w", path, cause.Err) // without the temporary name
	}
	return err
}

// WriteText is Write for a string.
func WriteText(path, text string) error {
	return Write(path, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

func replace(path string, write func(io.Writer) error) error {
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return writeThrough(path, write)
	}
	// Not os.CreateTemp, whose files only their owner can read.
	file, err := os.OpenFile(path+"."+rand.Text()[:8]+Suffix, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o666)
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	if err := errors.Join(buffered(file, write), file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := os.Rename(file.Name(), path); err != nil {
		return err
	}
	dir, err := os.Open(filepath.Dir(path))
	if err != nil {
		return err
	}
	_ = dir.Sync() // some network file systems cannot sync a folder
	return dir.Close()
}

// writeThrough serves a link, a pipe or a device such as /dev/stdout, which must not be replaced.
func writeThrough(path string, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_TRUNC|os.O_WRONLY, 0o666)
	if err != nil {
		return err
	}
	return errors.Join(buffered(file, write), file.Close())
}

func buffered(file *os.File, write func(io.Writer) error) error {
	writer := bufio.NewWriterSize(file, 1<<16)
	if err := write(writer); err != nil {
		return err
	}
	return writer.Flush()
}
