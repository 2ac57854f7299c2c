package memory

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bobby/backend/memory/sitedb"
	"bobby/backend/wire"
)

// spoil rewrites the files that match a glob; nil removes them.
func (f *fixture) spoil(glob string, change func([]byte) []byte) {
	f.Helper()
	files, _ := filepath.Glob(filepath.Join(f.dir, glob))
	if len(files) == 0 {
		f.Fatalf("no file matches %s", glob)
	}
	for _, file := range files {
		data, err := os.ReadFile(file)
		f.must(err)
		if data = change(data); data == nil {
			f.must(os.Remove(file))
		} else {
			f.must(os.WriteFile(file, data, 0o600))
		}
	}
}

func TestADamagedStoreIsSetAsideAndWhatIsIntactIsKept(t *testing.T) {
	garbage := func(data []byte) []byte { return bytes.Repeat([]byte("junk"), len(data)/4+1) }
	for _, tc := range []struct {
		name, glob string
		change     func([]byte) []byte
		sitesLeft  int
	}{
		{"a truncated table", "gen*/*.sst", func(data []byte) []byte { return data[:len(data)-20] }, 2},
		{"a truncated manifest", "gen*/MANIFEST", func(data []byte) []byte { return data[:10] }, 2},
		{"no manifest", "gen*/MANIFEST", func([]byte) []byte { return nil }, 2},
		{"a broken pointer", "CURRENT", garbage, 2},
		{"a flipped byte", "gen*/*.sst", func(data []byte) []byte { return bytes.ReplaceAll(data, []byte("Voucher"), []byte("Vouchez")) }, 1},
		{"no tables", "gen*/*.sst", func([]byte) []byte { return nil }, 0},
		{"garbage throughout", "gen*/*", garbage, 0},
	} {
		t.Run(tc.name, func(t *testing.T) {
			f := stocked(t)
			f.stop()
			f.spoil(tc.glob, tc.change)
			f.start()
			if list := f.list(); len(list.Sites) != tc.sitesLeft || len(list.Problems) != 1 || len(sitedb.SetAside(f.dir)) != 1 {
				t.Fatalf("listed %+v", list)
			}
			if tc.sitesLeft > 0 && f.controls(forum)[0].Intents[0].Successes != 2 {
				t.Errorf("an old revision came back: %+v", f.controls(forum))
			}
			f.fill(shop, "Town")
			if got := f.forgets(wire.ContextForget{Site: shop}); got.SetAside != 1 || f.onDisk("shop.example") != nil {
				t.Errorf("forget missed the damaged copy: %+v", got)
			}
		})
	}
}

func TestDamageIsNoticedAfterACrashToo(t *testing.T) {
	for glob, change := range map[string]func([]byte) []byte{
		"gen*/*.mem":    func(data []byte) []byte { return bytes.ReplaceAll(data, []byte("Voucher"), []byte("Vouchez")) },
		"gen*/*.sst":    func(data []byte) []byte { return data[:len(data)/3] },
		"gen*/MANIFEST": func([]byte) []byte { return []byte("junk") },
	} {
		t.Run(glob, func(t *testing.T) {
			// A copy of an open store is what a crash leaves.
			root := t.TempDir()
			running := stocked(t)
			running.must(os.CopyFS(root, os.DirFS(running.root)))
			f := fixtureIn(t, root)
			f.spoil(glob, change)
			if list := f.list(); len(list.Sites) != 2 || len(list.Problems) != 1 {
				t.Errorf("listed %+v", list)
			}
		})
	}
}

func TestAnUnreadableSiteIsPreservedReportedAndSkipped(t *testing.T) {
	f := stocked(t)
	f.must(f.db.Put(sitedb.Document{Summary: sitedb.Summary{Site: siteKey(shop), Revision: 9}, Body: []byte("not a site")}))
	f.restart()
	f.expect(shop, "voucher", "")
	if err := f.Remember("fill", verified(shop, "textbox", "Town"), nil); err == nil {
		t.Error("it was overwritten")
	}
	f.forgets(wire.ContextForget{Site: forum})
	f.restart()
	health, err := f.Health()
	if err != nil || len(health.Problems) != 1 || !strings.Contains(health.Problems[0], "unreadable") || f.onDisk("not a site") == nil {
		t.Errorf("got %+v, %v", health, err)
	}
	f.forgets(wire.ContextForget{Site: shop})
	f.fill(shop, "Town")
}

func TestAStoreFromANewerReleaseIsLeftAlone(t *testing.T) {
	f := stocked(t)
	f.stop()
	f.spoil("CURRENT", func(data []byte) []byte { return bytes.Replace(data, []byte(`"version":1`), []byte(`"version":2`), 1) })
	f.start()
	if _, err := f.Health(); err == nil || !strings.Contains(err.Error(), "newer") || !slices.Contains(f.onDisk("Voucher"), "Voucher") {
		t.Errorf("Health: %v", err)
	}
}

func FuzzStoredSite(f *testing.F) {
	f.Add([]byte(`{"challenge":{"kind":"slider","seen":"2030-01-01"},"pages":[{"pattern":"/a","controls":[{"role":"textbox","name":"Email","ordinal":1,"intents":[{"intent":"fill","ok":2,"day":"2030-01-01"}]}]}]}`))
	f.Add([]byte(`{"pages":[null]}`))
	f.Add([]byte(`{"pages":[{"controls":[{"name":"Email"}]}]}`))
	f.Fuzz(func(t *testing.T, body []byte) {
		decoded, err := decodeSite(sitedb.Document{Body: body})
		if err != nil {
			return
		}
		if found, ok := decoded.search("/a", question("email")); ok && found.answer().Target == nil {
			t.Fatal("a hit has no target")
		}
		decoded.view()
		document, err := decoded.succeeding(sitedb.Summary{})
		if err != nil || document == nil {
			return
		}
		if again, err := decodeSite(*document); err != nil || again.records() != decoded.records() || bytes.IndexByte(document.Body, 0) >= 0 {
			t.Fatalf("it does not read back: %v", err)
		}
	})
}
