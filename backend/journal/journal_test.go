package journal

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"pgregory.net/rapid"

	"bobby/backend/wire"
)

// fataler is a *testing.T or a *rapid.T.
type fataler interface {
	Helper()
	Fatal(args ...any)
}

func must(t fataler, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// opened never closes the journal, so whatever opens it next sees a crash.
func opened(t *testing.T, dir string) *Journal {
	t.Helper()
	j, err := Open(dir)
	must(t, err)
	t.Cleanup(func() { _ = j.file.file.Close() })
	return j
}

func read(t fataler, dir, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, name))
	must(t, err)
	return data
}

func clicked(id string) Entry {
	return Entry{
		ID: id, At: time.Now(), Principal: "local", Key: "key-" + id, Control: "control-" + id,
		Site: "https://shop.example", Label: "Place order", Acted: true, Boundary: true, Pending: true,
	}
}

func complete(e *Entry) { e.Status, e.Pending = wire.StatusCompleted, false }

func TestASubmitCutOffByACrashIsUnsettled(t *testing.T) {
	dir := t.TempDir()
	j := opened(t, dir)
	must(t, j.Commit(clicked("cut off")))
	must(t, j.Commit(clicked("ended")))
	must(t, j.Update("ended", complete))
	if running := j.Unsettled(); len(running) != 0 {
		t.Errorf("a submit that is still running is unsettled: %+v", running)
	}

	j = opened(t, dir)
	if unsettled := j.Unsettled(); len(unsettled) != 1 || unsettled[0].ID != "cut off" {
		t.Errorf("unsettled = %+v, want only the one cut off", unsettled)
	}
	if entry, _ := j.ByKey("key-ended"); entry.Status != wire.StatusCompleted {
		t.Errorf("the ended submit has status %q", entry.Status)
	}
	if _, damaged := j.Damage(); damaged {
		t.Error("a crash was taken for damage")
	}

	must(t, j.Update("cut off", func(e *Entry) { e.Verdict = wire.NoEffect }))
	if unsettled := opened(t, dir).Unsettled(); len(unsettled) != 0 {
		t.Errorf("a verdict did not last: %+v", unsettled)
	}
}

func TestABlockLastsADayAndAKeyAWeek(t *testing.T) {
	dir := t.TempDir()
	j := opened(t, dir)
	for id, age := range map[string]time.Duration{"today": time.Hour, "yesterday": 25 * time.Hour, "last week": 8 * 24 * time.Hour} {
		entry := clicked(id)
		if entry.At = time.Now().Add(-age); age > Retention {
			entry.Verdict = wire.NoEffect // one with none stays until the owner answers
		}
		must(t, j.Commit(entry))
	}
	j = opened(t, dir)
	must(t, j.Tidy())
	if unsettled := j.Unsettled(); len(unsettled) != 1 || unsettled[0].ID != "today" {
		t.Errorf("unsettled = %+v, want only today's", unsettled)
	}
	if _, found := j.ByKey("key-yesterday"); !found {
		t.Error("yesterday's key is gone")
	}
	if bytes.Contains(read(t, dir, logName), []byte("last week")) {
		t.Error("last week's entry is still on disk")
	}
}

func TestDigestsDependOnTheHomeAndOnWhereThePartsDivide(t *testing.T) {
	dir := t.TempDir()
	digest := opened(t, dir).Digest("ab", "c")
	if again := opened(t, dir); again.Digest("ab", "c") != digest || again.Digest("a", "bc") == digest {
		t.Error("a digest must be the same after a restart, and differ when its parts do")
	}
	if opened(t, t.TempDir()).Digest("ab", "c") == digest {
		t.Error("two homes give one digest")
	}
}

func TestDamageIsNeverTakenForAnEmptyJournal(t *testing.T) {
	write := func(name string, data []byte) func(string) error {
		return func(dir string) error { return os.WriteFile(filepath.Join(dir, name), data, 0o600) }
	}
	remove := func(name string) func(string) error {
		return func(dir string) error { return os.Remove(filepath.Join(dir, name)) }
	}
	for name, harm := range map[string]func(dir string) error{
		"emptied":     write(logName, nil),
		"overwritten": write(logName, []byte("not a journal\n")),
		"deleted":     remove(logName),
		"key deleted": remove(keyName),
		"key changed": write(keyName, []byte("00000000 another key\n")),
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			must(t, opened(t, dir).Commit(clicked("a")))
			must(t, harm(dir))
			opened(t, dir)
			j := opened(t, dir)
			if damage, _ := j.Damage(); !damage.Lost {
				t.Fatal("the loss is not reported after a second start")
			}
			must(t, j.AcceptDamage())
			if _, damaged := opened(t, dir).Damage(); damaged {
				t.Error("accepted damage is reported again")
			}
		})
	}
}

func TestEveryCommittedEntrySurvivesOrItsLossIsReported(t *testing.T) {
	source := t.TempDir()
	j := opened(t, source)
	for i := range 4 {
		must(t, j.Commit(clicked(fmt.Sprint(i))))
		must(t, j.Update(fmt.Sprint(i), complete))
	}
	whole, key, dir := read(t, source, logName), read(t, source, keyName), t.TempDir()

	rapid.Check(t, func(t *rapid.T) {
		at := rapid.IntRange(0, len(whole)-1).Draw(t, "at")
		data := bytes.Clone(whole)
		cut := rapid.Bool().Draw(t, "cut")
		if cut {
			data = data[:at]
		} else {
			data[at] ^= 1 << rapid.IntRange(0, 7).Draw(t, "bit")
		}
		must(t, os.WriteFile(filepath.Join(dir, logName), data, 0o600))
		must(t, os.WriteFile(filepath.Join(dir, keyName), key, 0o600))
		harmed, err := Open(dir)
		must(t, err)
		defer harmed.Close()

		damage, reported := harmed.Damage()
		if damage.Lost != (at < j.file.synced) {
			t.Fatalf("harm at %d, with %d bytes synced: lost = %v", at, j.file.synced, damage.Lost)
		}
		if reported && !bytes.Equal(read(t, dir, damagedName), data) {
			t.Fatal("the damaged file was not kept as it was")
		}
		if kept := harmed.Select(func(Entry) bool { return true }); !damage.Lost && len(kept) != 4 {
			t.Fatalf("%d of 4 entries are left, and no loss is reported", len(kept))
		}
	})
}

func TestAJournalOfALaterFormatIsLeftAlone(t *testing.T) {
	dir := t.TempDir()
	later := seal(fmt.Appendf(nil, headerFormat, formatVersion+1, 0))
	must(t, os.WriteFile(filepath.Join(dir, logName), later, 0o600))
	if _, err := Open(dir); err == nil || !bytes.Equal(read(t, dir, logName), later) {
		t.Errorf("Open = %v; want an error, and the file untouched", err)
	}
}

func TestACommitThatFailsLeavesNoEntry(t *testing.T) {
	j := opened(t, t.TempDir())
	must(t, j.file.file.Close())
	if err := j.Commit(clicked("a")); err == nil {
		t.Fatal("a commit to a closed file succeeded")
	}
	if _, found := j.ByKey("key-a"); found {
		t.Error("the entry is known although it is not on disk")
	}
}

func TestOtherEntriesNeverPushOutARecentSubmit(t *testing.T) {
	dir := t.TempDir()
	j := opened(t, dir)
	j.bounds, j.tidyAt = bounds{all: 20, spare: 5}, 0
	must(t, j.Commit(clicked("first")))
	must(t, j.Update("first", complete))
	for i := range 200 {
		must(t, j.Put(Entry{ID: fmt.Sprint(i), At: time.Now(), Key: fmt.Sprint("fill-", i), Acted: i%2 == 0}))
	}
	if _, found := j.ByKey("key-first"); !found {
		t.Error("the submit's key is gone")
	}
	if lines := bytes.Count(read(t, dir, logName), []byte("\n")); len(j.entries) > 20 || lines > 46 {
		t.Errorf("%d entries in %d lines, with a bound of 20", len(j.entries), lines)
	}

	var err error
	accepted := 1
	for ; accepted <= 20; accepted++ {
		if err = j.Commit(clicked(fmt.Sprint("submit-", accepted))); err != nil {
			break
		}
	}
	if !errors.Is(err, ErrFull) || accepted != 20 {
		t.Errorf("after %d submits: %v; want ErrFull after 20", accepted, err)
	}
}

func TestForgetLeavesOnlyWhatPreventsASecondSubmit(t *testing.T) {
	dir := t.TempDir()
	j := opened(t, dir)
	other := clicked("other")
	other.Site, other.Label = "https://bank.example", "Transfer"
	other.At = other.At.Add(time.Minute)
	must(t, j.Commit(clicked("a")))
	must(t, j.Commit(other))
	must(t, os.WriteFile(j.DamagedCopy(), read(t, dir, logName), 0o600))

	j = opened(t, dir)
	must(t, j.Forget(func(site string) bool { return site == "https://shop.example" }))
	files, err := os.ReadDir(dir)
	must(t, err)
	for _, file := range files {
		if data := read(t, dir, file.Name()); bytes.Contains(data, []byte("shop.example")) || bytes.Contains(data, []byte("Place order")) {
			t.Errorf("%s still names the site", file.Name())
		}
	}
	unsettled := opened(t, dir).Unsettled()
	if len(unsettled) != 2 || unsettled[0].Control != "control-a" || unsettled[1].Label != "Transfer" {
		t.Errorf("unsettled = %+v; want both blocks, and the other site untouched", unsettled)
	}
}

func FuzzParse(f *testing.F) {
	sound, err := encode([]record{{Entry: new(clicked("a"))}, {Damage: &Damage{Lost: true}}})
	must(f, err)
	f.Add(sound)
	f.Add(sound[:len(sound)/2])
	f.Fuzz(func(t *testing.T, data []byte) {
		if found, err := parse(data); err == nil && !found.lost && !bytes.Contains(data, []byte("bobby-journal")) {
			t.Errorf("%q passed for a sound journal", data)
		}
	})
}

func BenchmarkCommit(b *testing.B) {
	j, err := Open(b.TempDir())
	must(b, err)
	defer j.Close()
	for b.Loop() {
		must(b, j.Commit(clicked("a")))
	}
}
