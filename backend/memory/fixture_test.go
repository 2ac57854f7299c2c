package memory

import (
	"bytes"
	"io/fs"
	"os"
	"sync/atomic"
	"testing"
	"time"

	"bobby/backend/config"
	"bobby/backend/disk"
	"bobby/backend/resolve"
	"bobby/backend/wire"
)

const (
	shop  = "https://shop.example/checkout"
	forum = "https://forum.example/login"
)

// fixture is a real store with a calendar, a disk and settings that a test can change.
type fixture struct {
	testing.TB
	*Store
	root     string
	settings config.Context
	days     atomic.Int64
	full     atomic.Bool
	purged   []string
}

func newFixture(t testing.TB) *fixture { return fixtureIn(t, t.TempDir()) }

func fixtureIn(t testing.TB, root string) *fixture {
	f := &fixture{TB: t, root: root, settings: config.Default().Context}
	f.start()
	t.Cleanup(f.stop)
	return f
}

func (f *fixture) start() {
	var err error
	f.Store, err = New(Options{
		Dir:      f.root,
		Settings: func() config.Context { return f.settings },
		Purge:    f.purge,
		now:      func() time.Time { return time.Date(2030, 1, 1+int(f.days.Load()), 13, 47, 59, 0, time.UTC) },
		free: func(string) (uint64, error) {
			if f.full.Load() {
				return 0, nil
			}
			return 1 << 40, nil
		},
	}).Store("main")
	f.must(err)
}

func (f *fixture) stop() { f.must(f.memory.Close()) }

func (f *fixture) restart() {
	f.stop()
	f.start()
}

func (f *fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func element(role, name string) *resolve.Candidate {
	return &resolve.Candidate{Role: role, Name: name, Target: wire.Target{Role: role, AccessibleName: name}}
}

func verified(url, role string, names ...string) []Step {
	steps := make([]Step, len(names))
	for i, name := range names {
		steps[i] = Step{URL: url, Control: element(role, name), Verified: true}
	}
	return steps
}

// fill remembers text boxes that were filled.
func (f *fixture) fill(url string, names ...string) {
	f.Helper()
	f.must(f.Remember("fill", verified(url, "textbox", names...), nil))
}

// answer is the name that memory answers with, or "" for a miss.
func (f *fixture) answer(url, description string) string {
	answer, _ := f.Ask(url, description, nil)
	if !*answer.Hit {
		return ""
	}
	return answer.Target.AccessibleName
}

func (f *fixture) expect(url, description, want string) {
	f.Helper()
	if got := f.answer(url, description); got != want {
		f.Errorf("asked for %q at %s: got %q, want %q", description, url, got, want)
	}
}

func (f *fixture) controls(url string) []wire.RememberedControl {
	f.Helper()
	shown, err := f.Show(wire.ContextShow{Site: url})
	f.must(err)
	var all []wire.RememberedControl
	for _, p := range shown.Pages {
		for _, form := range p.Forms {
			all = append(all, form.Controls...)
		}
	}
	return all
}

func (f *fixture) list() wire.SiteList {
	f.Helper()
	list, err := f.List(wire.ContextList{})
	f.must(err)
	return list
}

// onDisk returns those of the texts that some file holds, in any letter case.
func (f *fixture) onDisk(texts ...string) []string {
	f.Helper()
	var all []byte
	f.must(disk.WalkFiles(f.root, func(path string, _ fs.FileInfo) error {
		data, err := os.ReadFile(path)
		all = append(append(all, path[len(f.root):]...), bytes.TrimRight(data, "\x00")...)
		return err
	}))
	all = bytes.ToLower(all)
	var found []string
	for _, text := range texts {
		if bytes.Contains(all, bytes.ToLower([]byte(text))) {
			found = append(found, text)
		}
	}
	return found
}

// everySite stands in purged for a purge that named none.
const everySite = "*"

func (f *fixture) purge(sites []string) error {
	if sites == nil {
		sites = []string{everySite}
	}
	f.purged = append(f.purged, sites...)
	return nil
}
