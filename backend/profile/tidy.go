package profile

import (
	"os"
	"path/filepath"

	"bobby/backend/browser"
	"bobby/backend/browser/chromium"
	"bobby/backend/browser/firefox"
)

// tidy clears up after a runtime that was killed: its disposable files, a
// Firefox that it left running, and preferences that it had no time to put back.
// What fails here is tried again at the next start, or when the profile is used.
func (p *Pool) tidy() {
	defer close(p.tidied)
	pairings, _ := p.registry.load()
	for _, pairing := range pairings {
		if pairing.onGrid() {
			p.work.Go(func() { p.sweepGrid(pairing) })
		} else if dir := p.dirOf(pairing); dir != "" && firefox.Altered(dir) {
			_ = firefox.Restore(p.life, dir)
		} else if !chromium.InUse(dir) {
			browser.RemoveLeftovers(dir)
		}
	}
	for _, own := range p.scratchDirs() {
		left, _ := os.ReadDir(filepath.Dir(own))
		for _, entry := range left {
			if scratch := filepath.Join(filepath.Dir(own), entry.Name()); scratch != own {
				p.removeScratch(scratch)
			}
		}
	}
}

func (p *Pool) removeScratch(scratch string) {
	dirs, _ := filepath.Glob(filepath.Join(scratch, "*", "profile"))
	for _, dir := range dirs {
		_ = firefox.Restore(p.life, dir)
		browser.RemoveLeftovers(dir)
	}
	_ = os.RemoveAll(scratch)
}
