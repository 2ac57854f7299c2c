package tab

import (
	"strings"
	"time"

	"bobby/backend/wire"
)

// The size of a headless page, and the most that a full-page screenshot shows, in CSS pixels.
const (
	Width       = 1280
	Height      = 800
	MaxShotSide = 16384
)

// PopupTime is how long after a click a tab that names no opener counts as its
// result. Any other may be a person's, and is none of an agent's business.
const PopupTime = 5 * time.Second

// World names the isolated world of the page script.
const World = "bobby"

// The page script's entry points, as function declarations.
const (
	CallFunction    = "(method, args) => bobby.call(method, args)"
	AdoptFunction   = "element => bobby.adopt(element)"
	HoldFunction    = "element => bobby.hold(element)"
	ElementFunction = "ref => { try { return bobby.element(ref) } catch { return null } }"
	RootsFunction   = "(...roots) => roots.forEach(bobby.addClosedRoot)"
)

// ScriptFailure is an exception thrown in the page, without its stack.
func ScriptFailure(exception string) error {
	message, _, _ := strings.Cut(exception, "\n    at ")
	failure := wire.Fail(wire.BrowserCommandFailed, "the script threw %s", message)
	failure.Retryable = false
	return failure.WithRepair("look at the page, and mend the script if it is yours")
}

// NotInstalled is what an Installed function returns where the script has not run.
const NotInstalled = "not installed"

// Installed makes an entry point check for the script first. An own property
// counts, since `bobby` alone could be an element that the page gave that id.
func Installed(function string) string {
	return `(...args) => Object.hasOwn(globalThis, "bobby") ? (` + function + `)(...args) : "` + NotInstalled + `"`
}
