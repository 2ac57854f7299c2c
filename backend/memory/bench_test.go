package memory

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"bobby/backend/memory/sitedb"
	"bobby/backend/wire"
)

const recordsPerSite = 200

// filled has sites of 200 records, all on one page: the slowest shape to ask.
func filled(b *testing.B, sites int) *fixture {
	f := newFixture(b)
	f.fill(siteURL(0), labels(recordsPerSite)...)
	model, err := f.db.Get(siteKey(siteURL(0)))
	f.must(err)
	copies := map[string]*sitedb.Document{}
	for n := range sites {
		document := *model
		document.Site = siteKey(siteURL(n))
		copies[document.Site] = &document
	}
	f.must(f.db.Rewrite(copies))
	f.restart()
	f.list()
	return f
}

func atTwoSizes(b *testing.B, run func(b *testing.B, f *fixture)) {
	for _, sites := range []int{1000, 10000} {
		b.Run(fmt.Sprint(sites, "sites"), func(b *testing.B) { run(b, filled(b, sites)) })
	}
}

func BenchmarkResidentAsk(b *testing.B) {
	atTwoSizes(b, func(b *testing.B, f *fixture) {
		questions := labels(recordsPerSite)
		for i := 0; b.Loop(); i++ {
			if want := questions[i%len(questions)]; f.answer(siteURL(7), "the "+want+" field") != want {
				b.Fatalf("missed %q", want)
			}
		}
	})
}

func BenchmarkRemember(b *testing.B) {
	atTwoSizes(b, func(b *testing.B, f *fixture) {
		var times []time.Duration
		for i := 0; b.Loop(); i++ {
			began := time.Now()
			f.fill(siteURL(i%100), "Cargo weight")
			times = append(times, time.Since(began))
		}
		// The mean also holds Badger's compactions, which writes with no pause between them set off.
		slices.Sort(times)
		b.ReportMetric(float64(times[len(times)/2].Nanoseconds()), "median-ns/op")
	})
}

func BenchmarkOpen(b *testing.B) {
	f := filled(b, 1000)
	for b.Loop() {
		b.StopTimer()
		f.restart()
		b.StartTimer()
		f.expect(siteURL(7), "cargo weight", "Cargo weight")
	}
}

func BenchmarkForget(b *testing.B) {
	f := filled(b, 1000)
	for i := 0; b.Loop(); i++ {
		if got := f.forgets(wire.ContextForget{Site: siteURL(i)}); got.Records != recordsPerSite {
			b.Fatalf("erased %+v", got)
		}
	}
}

func BenchmarkResidentMemory(b *testing.B) {
	f := filled(b, 1000)
	for i := 0; b.Loop(); i++ {
		for n := range 1000 {
			f.expect(siteURL(n), "cargo weight", "Cargo weight")
		}
	}
	before := heapInUse()
	f.cache.clear()
	b.ReportMetric(float64(before-heapInUse())/(1<<20), "resident-MiB")
}
