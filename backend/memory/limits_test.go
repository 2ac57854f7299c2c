package memory

import (
	"fmt"
	"runtime"
	"strings"
	"sync"
	"testing"

	"bobby/backend/config"
	"bobby/backend/wire"
)

func siteURL(n int) string { return fmt.Sprintf("https://site%d.example/form", n) }

// labels are distinct names of two or three ordinary words.
func labels(count int) []string {
	first := strings.Fields("Permit Vessel Cargo Harbour Berth Licence Engine Crew Route Rudder Hull Cabin Deck Fuel Radio Pilot Tide Dock Mast Flag")
	second := strings.Fields("colour weight length owner origin grade class rating status remark")
	names := make([]string, count)
	for i := range names {
		names[i] = first[i%len(first)] + " " + second[i/len(first)%len(second)]
		if round := i / (len(first) * len(second)); round > 0 {
			names[i] += fmt.Sprint(" ", round)
		}
	}
	return names
}

func TestEvictionDeletesNothing(t *testing.T) {
	for name, tighten := range map[string]func(*config.Limits){
		"by sites": func(l *config.Limits) { l.MaxResidentSites = 2 },
		"by bytes": func(l *config.Limits) { l.MaxResidentBytes = 3 * weightPerIndexed },
		"no room":  func(l *config.Limits) { l.MaxResidentBytes = 1 },
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			tighten(&f.settings.Limits)
			for n := range 5 {
				f.fill(siteURL(n), "Nickname")
			}
			for n := range 5 {
				f.expect(siteURL(n), "nickname", "Nickname")
			}
			if len(f.cache.sites) > 2 {
				t.Errorf("%d sites are resident", len(f.cache.sites))
			}
		})
	}
}

func heapInUse() int {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestResidentSitesTakeNoMoreThanTheirLimit(t *testing.T) {
	f := newFixture(t)
	f.settings.Limits.MaxResidentBytes = 4 << 20
	for n := range 20 {
		f.fill(siteURL(n), labels(200)...)
		f.fill(siteURL(n)+"/other", "Nickname")
		f.expect(siteURL(n), "nickname", "Nickname") // builds both indexes
	}
	f.must(f.closeDB())
	before := heapInUse()
	f.cache.clear()
	if held := before - heapInUse(); held > f.settings.Limits.MaxResidentBytes || held < f.settings.Limits.MaxResidentBytes/8 {
		t.Errorf("the cache held %d bytes under a limit of %d", held, f.settings.Limits.MaxResidentBytes)
	}
}

func TestAnOversizedSiteIsPreservedReportedAndSkipped(t *testing.T) {
	for key, tighten := range map[string]func(*config.Limits){
		"max_site_records": func(l *config.Limits) { l.MaxSiteRecords = 2 },
		"max_file_bytes":   func(l *config.Limits) { l.MaxFileBytes = 250 },
	} {
		t.Run(key, func(t *testing.T) {
			f := newFixture(t)
			f.fill(shop, "Voucher", "Gift note", "City")
			f.fill(forum, "Nickname")
			tighten(&f.settings.Limits)
			f.expect(shop, "voucher", "")
			f.expect(forum, "nickname", "Nickname")
			if err := f.Remember("fill", verified(shop, "textbox", "Town"), nil); err == nil || strings.Contains(err.Error(), "shop") {
				t.Errorf("Remember: %v", err)
			}
			if sites := f.list().Sites; sites[0].Problem != "" || !strings.Contains(sites[1].Problem, key) {
				t.Errorf("listed %+v", sites)
			}
			f.forgets(wire.ContextForget{Site: forum})
			f.settings = config.Default().Context
			if got := len(f.controls(shop)); got != 3 {
				t.Errorf("%d controls are left", got)
			}
		})
	}
}

func TestAFullSiteGoesOnCountingWhatItHas(t *testing.T) {
	f := newFixture(t)
	f.settings.Limits.MaxSiteRecords = 2
	err := f.Remember("fill", verified(shop, "textbox", "Voucher", "City", "Town"), nil)
	if !wire.HasCode(err, wire.ResourceExhausted) {
		t.Errorf("Remember: %v", err)
	}
	_ = f.Remember("fill", verified(shop, "textbox", "Town", "Voucher"), nil)
	if got := f.controls(shop); len(got) != 2 || got[0].Intents[0].Successes != 2 {
		t.Errorf("got %+v", got)
	}
}

func TestASiteAtTheRecordLimitFitsAndSurvives(t *testing.T) {
	f := newFixture(t)
	var steps []Step
	for i, name := range labels(f.settings.Limits.MaxSiteRecords) {
		steps = append(steps, verified(fmt.Sprintf("%s/p%d", shop, i%99), "textbox", name)...)
	}
	f.must(f.Remember("fill", steps, nil))
	f.restart()
	if got := len(f.controls(shop)); got != len(steps) {
		t.Errorf("%d of %d controls are left", got, len(steps))
	}
}

func TestAFullDiskStopsWritesButNotAnswers(t *testing.T) {
	f := stocked(t)
	f.full.Store(true)
	if err := f.Remember("fill", verified(shop, "textbox", "Town"), nil); err == nil || !strings.Contains(err.Error(), "disk is full") {
		t.Errorf("Remember: %v", err)
	}
	f.expect(shop, "voucher", "Voucher")
	f.expect(shop, "town", "")
	if problems := f.list().Problems; len(problems) != 1 {
		t.Errorf("reported %v", problems)
	}
	f.full.Store(false)
	f.fill(shop, "Town")
	if problems := f.list().Problems; len(problems) != 0 {
		t.Errorf("still reported %v", problems)
	}
}

func TestOnlyOneHoldsAStore(t *testing.T) {
	first := stocked(t)
	second := fixtureIn(t, first.root)
	if health, err := second.Health(); err == nil || health.Lock != wire.LockForeign {
		t.Errorf("got %+v, %v", health, err)
	}
	first.stop()
	if health, err := second.Health(); err != nil || health.Sites != 2 || health.Bytes == 0 || health.Problems != nil {
		t.Errorf("got %+v, %v", health, err)
	}
}

func TestAProfileCannotNameAnotherDirectory(t *testing.T) {
	f := newFixture(t)
	for _, profile := range []string{"", ".", "..", "../x", "a/b", "/tmp"} {
		if _, err := f.memory.Store(profile); !wire.HasCode(err, wire.InvalidRequest) {
			t.Errorf("Store(%q): %v", profile, err)
		}
	}
}

func TestConcurrentAgentsLoseNoCount(t *testing.T) {
	f := newFixture(t)
	var agents sync.WaitGroup
	for range 8 {
		agents.Go(func() {
			for range 10 {
				if err := f.Remember("fill", verified(shop, "textbox", "Voucher"), nil); err != nil {
					t.Error(err)
				}
				f.expect(shop, "voucher", "Voucher")
			}
		})
	}
	f.fill(forum, "Nickname")
	f.forgets(wire.ContextForget{Site: forum})
	f.memory.upkeep()
	f.memory.upkeep()
	agents.Wait()
	if got := f.controls(shop)[0].Intents[0].Successes; got != 80 {
		t.Errorf("counted %d of 80", got)
	}
}
