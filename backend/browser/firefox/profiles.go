package firefox

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Profile is one of the person's own Firefox profiles.
type Profile struct{ Name, Dir string }

// Profiles lists those in every profiles.ini of this user, by their real paths.
func Profiles() []Profile {
	var found []Profile
	for _, root := range profileRoots() {
		data, err := os.ReadFile(filepath.Join(root, "profiles.ini"))
		if err != nil {
			continue
		}
		for _, section := range profileSections(string(data)) {
			dir := filepath.FromSlash(section["Path"])
			if !filepath.IsAbs(dir) {
				dir = filepath.Join(root, dir)
			}
			dir, err := filepath.EvalSymlinks(dir)
			if err == nil && section["Path"] != "" && !slices.ContainsFunc(found, func(p Profile) bool { return p.Dir == dir }) {
				found = append(found, Profile{Name: cmp.Or(section["Name"], filepath.Base(dir)), Dir: dir})
			}
		}
	}
	return found
}

func profileRoots() []string {
	var roots []string
	if home, err := os.UserHomeDir(); err == nil {
		for _, root := range []string{
			".mozilla/firefox", ".mozilla/firefox-esr", "snap/firefox/common/.mozilla/firefox",
			".var/app/org.mozilla.firefox/.mozilla/firefox", ".var/app/org.mozilla.firefox/config/mozilla/firefox",
		} {
			roots = append(roots, filepath.Join(home, root))
		}
	}
	if config, err := os.UserConfigDir(); err == nil {
		// Linux and Windows, then macOS.
		roots = append(roots, filepath.Join(config, "mozilla", "firefox"), filepath.Join(config, "Firefox"))
	}
	return roots
}

func profileSections(ini string) []map[string]string {
	var sections []map[string]string
	section := map[string]string{}
	for line := range strings.Lines(strings.TrimPrefix(ini, "\ufeff")) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "[") {
			section = map[string]string{}
			if strings.HasPrefix(line, "[Profile") {
				sections = append(sections, section)
			}
		} else if key, value, ok := strings.Cut(line, "="); ok {
			section[key] = value
		}
	}
	return sections
}
