package distance

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// newLines returns n lines, and the function that frees them. Many lines go on
// huge pages, because random reads would otherwise mostly wait for the TLB.
func newLines(n int) (lines []line, free func()) {
	const hugePage = 2 << 20
	if size := n * lineBytes; size >= hugePage/2 {
		// The spare pages are never touched, and leave room to align both ends.
		mapped, err := unix.Mmap(-1, 0, size+2*hugePage, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
		if err == nil {
			_ = unix.Madvise(mapped, unix.MADV_HUGEPAGE) // small pages work too
			aligned := &mapped[-uintptr(unsafe.Pointer(&mapped[0]))%hugePage]
			return unsafe.Slice((*line)(unsafe.Pointer(aligned)), n), func() { _ = unix.Munmap(mapped) }
		}
	}
	return make([]line, n), func() {}
}
