package output

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
)

const locksDir = ".locks"

// errBusy says that another process holds a lock.
var errBusy = errors.New("busy")

// lock takes an flock, which the system drops when the process ends in any way.
// Closing the file releases it.
func lock(dir, name string, how int) (*os.File, error) {
	if err := os.MkdirAll(filepath.Join(dir, locksDir), 0o777); err != nil {
		return nil, fmt.Errorf("cannot write results to %s: %w", dir, err)
	}
	file, err := os.OpenFile(filepath.Join(dir, locksDir, name), os.O_CREATE|os.O_RDWR, 0o666)
	if err != nil {
		return nil, fmt.Errorf("cannot write results to %s: %w", dir, err)
	}
	if err := syscall.Flock(int(file.Fd()), how); err != nil {
		file.Close()
		if errors.Is(err, syscall.EWOULDBLOCK) {
			return nil, errBusy
		}
		return nil, fmt.Errorf("cannot lock %s, whose file system must support flock: %w", dir, err)
	}
	return file, nil
}
