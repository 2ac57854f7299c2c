//go:build !bindings

package desktop

// GeneratingBindings is true in the build that the Wails CLI runs to list the bindings.
const GeneratingBindings = false
