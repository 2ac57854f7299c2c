// Package autostart starts a program when the user logs in.
//
// It uses each system's own per-user mechanism and keeps no record beside it,
// so a change made in the system's settings is seen here too.
package autostart

// Entry is a program to start at login.
type Entry struct {
	Name    string   // names the entry to the system
	Command []string // an absolute path, then arguments
}
