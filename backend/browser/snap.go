package browser

import "bobby/backend/browser/internal/process"

// SnapDir is a folder that both bobby and a browser program can use, if that is a Snap, and else "".
func SnapDir(program string) string { return process.SnapDir(program) }

// RemoveLeftovers deletes what a browser that was killed on a profile left outside it.
func RemoveLeftovers(profileDir string) { process.RemoveSocketDir(profileDir) }
