package process

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
)

var snapCommand = regexp.MustCompile(`/snap/bin/([a-z0-9-]+)`)

// SnapDir is a folder that both bobby and the program can use, if the program is a
// Snap, and else "". A Snap has a /tmp of its own, and cannot read the home's hidden folders.
func SnapDir(program string) string {
	home, err := os.UserHomeDir()
	if name := snapName(program); name != "" && err == nil {
		return filepath.Join(home, "snap", name, "common", "bobby")
	}
	return ""
}

// snapName also sees through a link, and through the scripts that Ubuntu puts in /usr/bin.
func snapName(program string) string {
	const longestScript = 8 << 10
	link, _ := os.Readlink(program)
	var script []byte
	if file, err := os.Open(program); err == nil {
		script, _ = io.ReadAll(io.LimitReader(file, longestScript))
		_ = file.Close()
	}
	if len(script) < 2 || string(script[:2]) != "#!" {
		script = nil
	}
	if found := snapCommand.FindStringSubmatch(program + "\n" + link + "\n" + string(script)); found != nil {
		return found[1]
	}
	return ""
}
