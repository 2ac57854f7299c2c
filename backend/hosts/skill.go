package hosts

import (
	"bytes"
	_ "embed" // for skill
	"fmt"
	"os"
	"path/filepath"

	"bobby/backend/disk"
	"bobby/backend/wire"
)

// Skill teaches an agent the cheap way to use bobby's tools.
//
//go:embed SKILL.md
var Skill []byte

// skillMark ends a skill file that bobby may replace or remove.
const skillMark = "\n<!-- `bobby install` keeps this file up to date. Delete this line to keep your own changes. -->\n"

// syncSkill writes or removes the host's skill file, and returns its path if that was needed.
func syncSkill(h host, in wire.Install) (string, error) {
	path := filepath.Join(h.dir, "skills", serverName, "SKILL.md")
	wanted := fmt.Append(bytes.Clone(Skill), skillMark)
	current, err := os.ReadFile(path)
	present := err == nil
	switch {
	case present && !bytes.Contains(current, []byte(skillMark)),
		in.Remove && !present,
		!in.Remove && bytes.Equal(current, wanted):
		return "", nil
	case in.DryRun:
		return path, nil
	case in.Remove:
		err = os.Remove(path)
		_ = os.Remove(filepath.Dir(path)) // stays if the owner keeps other files in it
	default:
		err = disk.WriteFile(path, wanted)
	}
	if err != nil {
		return "", fmt.Errorf("%s's config is up to date, but its skill file is not: %w", h.title, err)
	}
	return path, nil
}
