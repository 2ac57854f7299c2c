package memory

import (
	"errors"
	"slices"
	"testing"

	"bobby/backend/wire"
)

func (f *fixture) forgets(request wire.ContextForget) wire.Forgotten {
	f.Helper()
	forgotten, err := f.Forget(request)
	if err != nil || !forgotten.Verified {
		f.Fatalf("Forget(%+v) = %+v, %v", request, forgotten, err)
	}
	return forgotten
}

// stocked has old revisions both in tables and in the write-ahead log.
func stocked(t *testing.T) *fixture {
	f := newFixture(t)
	for range 2 {
		f.restart()
		f.fill(shop, "Voucher", "Gift note")
		f.fill("https://shop.example/returns", "Reason")
		f.fill(forum, "Nickname")
	}
	return f
}

func TestForgetLeavesNoByteOfWhatItNames(t *testing.T) {
	all := []string{"Voucher", "Gift note", "/checkout", "Reason", "shop.example", "Nickname"}
	for _, tc := range []struct {
		name    string
		request func(*fixture) wire.ContextForget
		records int
		left    []string
		purged  []string
	}{
		{"a control", func(f *fixture) wire.ContextForget {
			return wire.ContextForget{Site: shop, Control: f.controls(shop)[0].ID}
		}, 1, all[1:], nil},
		{"a page", func(*fixture) wire.ContextForget { return wire.ContextForget{Site: shop, Pattern: "/checkout"} }, 2, all[3:], nil},
		{"a bare domain", func(*fixture) wire.ContextForget { return wire.ContextForget{Site: "www.shop.example"} }, 3, all[5:], []string{"https://shop.example", "http://shop.example"}},
		{"everything", func(*fixture) wire.ContextForget { return wire.ContextForget{Everything: true} }, 4, nil, []string{everySite}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			f := stocked(t)
			f.expect(shop, "voucher", "Voucher")
			if got := f.forgets(tc.request(f)); got.Records != tc.records {
				t.Errorf("erased %d records, want %d", got.Records, tc.records)
			}
			f.expect(shop, "voucher", "")
			if got := f.onDisk(all...); !slices.Equal(got, tc.left) {
				t.Errorf("the disk holds %q, want %q", got, tc.left)
			}
			if !slices.Equal(f.purged, tc.purged) {
				t.Errorf("purged %v", f.purged)
			}
			f.fill(shop, "Voucher")
			f.restart()
			if got := f.controls(shop); !slices.ContainsFunc(got, func(c wire.RememberedControl) bool {
				return c.Name == "Voucher" && c.Intents[0].Successes == 1
			}) {
				t.Errorf("counting did not start afresh: %+v", got)
			}
		})
	}
}

func TestForgetSparesASiteWhoseKeyStartsTheSame(t *testing.T) {
	f := newFixture(t)
	f.fill("http://127.0.0.1/", "Voucher")
	f.fill("http://127.0.0.10/", "Nickname")
	f.forgets(wire.ContextForget{Site: "http://127.0.0.1"})
	f.expect("http://127.0.0.10/", "nickname", "Nickname")
}

func TestForgettingWithNoStoreStillPurgesAndCreatesNothing(t *testing.T) {
	f := newFixture(t)
	if got := f.forgets(wire.ContextForget{Site: shop}); len(got.Sites) != 0 || len(f.purged) != 1 || len(f.memory.Profiles()) != 0 {
		t.Errorf("got %+v, purged %v, profiles %v", got, f.purged, f.memory.Profiles())
	}
}

func TestDeletingAProfilePurgesOnlyItsOwnSites(t *testing.T) {
	for name, f := range map[string]*fixture{"no store": newFixture(t), "a store": stocked(t)} {
		if err := f.Delete(); err != nil || slices.Contains(f.purged, everySite) {
			t.Errorf("removing a profile with %s purged %v: %v", name, f.purged, err)
		}
	}
}

func TestAnErasureThatFailsHidesTheSiteAndIsFinishedLater(t *testing.T) {
	f := stocked(t)
	f.full.Store(true)
	if _, err := f.Forget(wire.ContextForget{Site: shop}); err == nil {
		t.Fatal("it succeeded on a full disk")
	}
	f.expect(shop, "voucher", "")
	f.full.Store(false)
	f.restart()
	if got := f.onDisk("shop.example", "Nickname"); !slices.Equal(got, []string{"Nickname"}) || len(f.purged) != 1 {
		t.Errorf("the disk holds %q; purged %v", got, f.purged)
	}
}

func TestAFailedPurgeIsNotReportedAsErased(t *testing.T) {
	f := stocked(t)
	f.memory.options.Purge = func([]string) error { return errors.New("the journal is busy") }
	if got, err := f.Forget(wire.ContextForget{Site: shop}); err == nil || got.Verified {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestRecordsExpireWhenTheStoreOpensAndDaily(t *testing.T) {
	for name, pass := range map[string]func(*fixture){
		"at open": func(f *fixture) { f.restart(); f.list() },
		"daily":   func(f *fixture) { f.memory.upkeep() },
	} {
		t.Run(name, func(t *testing.T) {
			f := stocked(t)
			f.must(f.NoteChallenge(forum, "slider"))
			f.days.Store(90)
			pass(f)
			f.expect(forum, "nickname", "Nickname")
			f.fill(shop, "Voucher")
			f.must(f.Remember("fill", []Step{{URL: shop, Control: element("textbox", "Gift note")}}, nil))
			f.days.Store(91)
			pass(f)
			if got := f.onDisk("Voucher", "Gift note", "Reason", "forum.example"); !slices.Equal(got, []string{"Voucher"}) {
				t.Errorf("the disk holds %q", got)
			}
			f.expect(forum, "nickname", "")
		})
	}
}
