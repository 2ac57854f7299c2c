package sitedb

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"bobby/backend/disk"
)

// Audit searches every byte under dir for traces of the sites. If allowed is
// nil, any mention is a trace; otherwise, each revision that it does not allow.
func Audit(dir string, sites []string, allowed func(Document) bool) error {
	return disk.WalkFiles(dir, func(file string, info fs.FileInfo) error {
		// Windows does not let even an empty lock file be read.
		if info.Size() == 0 {
			return nil
		}
		data, err := os.ReadFile(file)
		if err == nil && holdsTrace(data, sites, allowed) {
			return fmt.Errorf("a trace is left in %s", file)
		}
		return err
	})
}

func holdsTrace(data []byte, sites []string, allowed func(Document) bool) bool {
	if allowed == nil {
		return slices.ContainsFunc(sites, func(site string) bool { return bytes.Contains(data, []byte(`site":"`+site+`"`)) })
	}
	for f := range frames(data) {
		if slices.Contains(sites, f.Site) && !allowed(f.Document) {
			return true
		}
	}
	return false
}
