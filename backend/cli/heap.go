package cli

import (
	"os"
	"runtime/debug"
)

// heapHeadroom is how far the heap may grow between collections, in percent.
// Go's default doubles it, which suits a busy server; bobby mostly waits for a
// browser, and a collection of its few megabytes costs about a millisecond.
const heapHeadroom = 25

// stayLean is for the commands that run all day. The user's own GOGC wins.
func stayLean() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(heapHeadroom)
	}
}
