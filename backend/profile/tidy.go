package profile

import (
	"os"
	"path/filepath"

	"bobby/backend/browser/firefox"
)

// tidy clears up after a runtime that was killed: its disposable files, a
// Firefox that it left running, and preferences that it had no time to put back.
// What fails here is tried again at the next start, or when the profile is used.
func (p *Pool) tidy() {
	defer close(p.tidied)
	pairings, _ := p.registry.load()
	for _, pairing := range pairings {
		if dir := p.dirOf(pairing); dir != "" && firefox.Altered(dir) {
			_ = firefox.Restore(p.life, dir)
		}
	}
	left, _ := os.ReadDir(filepath.Dir(p.scratch))
	for _, entry := range left {
		scratch := filepath.Join(filepath.Dir(p.scratch), entry.Name())
		if scratch == p.scratch {
			continue
		}
		dirs, _ := filepath.Glob(filepath.Join(scratch, "*", "profile"))
		for _, dir := range dirs {
			_ = firefox.Restore(p.life, dir)
		}
		_ = os.RemoveAll(scratch)
	}
}
