package eval

// GrowStack makes room for an evaluation on a new goroutine's stack. Left to
// itself, the stack would double five times, each a copy of a deep recursion:
// a tenth of a warm call.
//
//go:noinline
func GrowStack() {
	var room [96 << 10]byte
	touch(room[:])
}

//go:noinline
func touch([]byte) {}
