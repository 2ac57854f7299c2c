package history

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"bobby/backend/disk"
	"bobby/backend/wire"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// fixture is a store with files of a few rows, and a clock of its own.
type fixture struct {
	*Store
	t     testing.TB
	keep  int
	clock time.Time
}

func newFixture(t testing.TB) *fixture {
	f := &fixture{t: t, keep: 30, clock: time.Now()}
	f.open(filepath.Join(t.TempDir(), "history"))
	return f
}

func (f *fixture) open(dir string) {
	var err error
	f.Store, err = Open(dir, func() int { return f.keep })
	must(f.t, err)
	f.now, f.bounds.file = func() time.Time { return f.clock }, 600
}

func (f *fixture) add(site, purpose string) {
	must(f.t, f.Add(wire.HistoryRow{Agent: "local", Tool: "click", Status: wire.StatusCompleted, SessionID: "s", Site: site, Purpose: purpose}))
}

// all reads every page of two rows.
func (f *fixture) all(filter wire.HistoryFilter) (purposes, problems []string) {
	for query := (wire.HistoryQuery{HistoryFilter: filter, Limit: 2}); ; {
		page, err := f.Read(query)
		must(f.t, err)
		for _, row := range page.Rows {
			purposes, query.Before = append(purposes, row.Purpose), row.ID
		}
		if !page.More {
			return purposes, page.Problems
		}
	}
}

func (f *fixture) want(purposes ...string) (problems []string) {
	f.t.Helper()
	got, problems := f.all(wire.HistoryFilter{})
	if !slices.Equal(got, purposes) {
		f.t.Errorf("the history holds %q, want %q", got, purposes)
	}
	return problems
}

func (f *fixture) wantNoByteOf(texts ...string) {
	f.t.Helper()
	must(f.t, disk.WalkFiles(f.dir, func(path string, _ fs.FileInfo) error {
		data, err := os.ReadFile(path)
		for _, text := range texts {
			if bytes.Contains(bytes.ToLower(data), []byte(text)) {
				f.t.Errorf("%s holds %q", path, text)
			}
		}
		return err
	}))
}

func TestFiltersAndSearchAgreeWithAPlainScan(t *testing.T) {
	agents, sites := []string{"a", "ab"}, []string{"", "https://x.example", "https://xx.example"}
	words := []string{"Größe", "GRÖSSE", `"agent":"a"`, `back\slash`, "<b>&", "status", "注文"}
	statuses := wire.Status("").Enum()
	rapid.Check(t, func(r *rapid.T) {
		f := newFixture(t)
		filter := wire.HistoryFilter{
			Agent: rapid.SampledFrom(append(agents, "")).Draw(r, "agent"), Site: rapid.SampledFrom(sites).Draw(r, "site"),
			Outcome: rapid.SampledFrom(append(wire.HistoryOutcome("").Enum(), "", "", "")).Draw(r, "outcome"),
			Search:  rapid.SampledFrom(append(words, "", "GRÖßE")).Draw(r, "search"),
		}
		var want []string
		for i := range rapid.IntRange(0, 30).Draw(r, "rows") {
			row := wire.HistoryRow{
				Agent: rapid.SampledFrom(agents).Draw(r, "by"), Site: rapid.SampledFrom(sites).Draw(r, "on"), Tool: "click",
				Status: rapid.SampledFrom(statuses).Draw(r, "status"), Refused: rapid.Bool().Draw(r, "refused"),
				Purpose: fmt.Sprint(i, rapid.SliceOfN(rapid.SampledFrom(words), 0, 4).Draw(r, "words")),
			}
			must(t, f.Add(row))
			ended := map[wire.HistoryOutcome]bool{
				"": true, wire.HistoryOutcome(row.Status): true, wire.OutcomeRefused: row.Refused, wire.OutcomeProblems: row.Status != wire.StatusCompleted,
			}
			if (filter.Agent == "" || filter.Agent == row.Agent) && (filter.Site == "" || filter.Site == row.Site) && ended[filter.Outcome] &&
				strings.Contains(strings.ToLower(row.Purpose), strings.ToLower(filter.Search)) {
				want = slices.Insert(want, 0, row.Purpose)
			}
		}
		if got, _ := f.all(filter); !slices.Equal(got, want) {
			r.Fatalf("got %q, want %q", got, want)
		}
	})
}

func TestRowsOutliveARestartAndAClockThatWasSetBack(t *testing.T) {
	f := newFixture(t)
	f.add("", "first")
	f.clock = f.clock.Add(time.Minute)
	f.add("", "second")
	f.clock = f.clock.Add(-time.Hour)
	f.open(f.dir)
	f.add("", "third")
	f.open(f.dir)
	f.want("third", "second", "first")
}

func TestAFileOfFormatOneOpens(t *testing.T) {
	f := newFixture(t)
	f.clock = time.Date(2027, 1, 2, 0, 0, 0, 0, time.UTC)
	must(t, disk.WriteFile(filepath.Join(f.dir, "0001798761600000000.jsonl"), []byte(`{"format":1}
{"id":1798761600000000,"time":"2027-01-01T00:00:00Z","agent":"local","tool":"click","site":"https://x.example","status":"failed","purpose":"Pay","durationMs":7}
`)))
	f.open(f.dir)
	f.want("Pay")
}

func TestOldRowsAreHiddenThenErased(t *testing.T) {
	f := newFixture(t)
	f.add("", "stale")
	f.clock = f.clock.AddDate(0, 0, 20)
	f.add("", "fresh")
	f.clock = f.clock.AddDate(0, 0, 11)
	f.want("fresh")
	must(t, f.Tidy())
	f.wantNoByteOf("stale")
	f.add("", "newest")
	f.want("newest", "fresh")

	f.keep = 0
	f.add("", "unkept")
	f.want()
	must(t, f.Tidy())
	f.wantNoByteOf("fresh", "unkept", "format")
}

func TestTheOldestRowsGoWhenThereIsTooMuch(t *testing.T) {
	f := newFixture(t)
	f.bounds.all = 2000
	for i := range 100 {
		f.add("", fmt.Sprint("row ", i))
	}
	if got, _ := f.all(wire.HistoryFilter{}); len(got) < 8 || len(got) > 20 || got[0] != "row 99" {
		t.Errorf("the history holds %q", got)
	}
}

func TestForgetLeavesNoByteOfASiteAndSparesItsNeighbours(t *testing.T) {
	f := newFixture(t)
	for range 5 {
		f.add("https://shop.example", "buy the gift")
	}
	f.add("https://xn--bcher-kva.example", "buy the book")
	f.add("https://mail.example", "open the mail from WWW.Shop.Example. and bücher.example")
	f.add("https://myshop.example", "stay on myshop.example")
	must(t, disk.WriteFile(filepath.Join(f.dir, ".0001.jsonl.77"), []byte("a crash left this gift")))
	f.open(f.dir)

	must(t, f.Forget([]string{"https://shop.example", "https://xn--bcher-kva.example"}))
	f.wantNoByteOf("gift", "book", "/shop.example", ".shop.example", "cher")
	f.want("stay on myshop.example", "open the mail from [redacted] and [redacted]")
	if page, _ := f.Read(wire.HistoryQuery{Limit: 1}); !slices.Equal(page.Sites, []string{"https://mail.example", "https://myshop.example"}) {
		t.Errorf("the filter offers %q", page.Sites)
	}
	f.add("", "later")
	must(t, f.Forget(nil))
	f.wantNoByteOf("example", "later")
	f.add("", "afresh")
	f.want("afresh")
}

func TestDamageCostsOnlyItsOwnRowsAndIsStillErased(t *testing.T) {
	f := newFixture(t)
	f.add("https://shop.example", "damaged")
	f.add("https://mail.example", "whole")
	f.add("https://shop.example", "cut short")
	data, err := os.ReadFile(f.current.path)
	must(t, err)
	must(t, disk.WriteFile(f.current.path, bytes.Replace(data[:len(data)-9], []byte(`"damaged"`), []byte("\x00"), 1)))
	must(t, disk.WriteFile(filepath.Join(f.dir, "1.jsonl"), []byte("{\"format\":2}\nshop.example\n")))
	f.open(f.dir)
	f.add("", "after the crash")
	if problems := f.want("after the crash", "whole"); len(problems) != 2 {
		t.Errorf("the problems are %q", problems)
	}
	must(t, f.Forget([]string{"https://shop.example"}))
	f.wantNoByteOf("shop.example")
	if problems := f.want("after the crash", "whole"); problems != nil {
		t.Errorf("the problems are %q", problems)
	}
}

func TestAFailedWriteIsReportedUntilOneSucceeds(t *testing.T) {
	f := newFixture(t)
	must(t, os.WriteFile(f.dir, nil, disk.FileMode))
	if err := f.Add(wire.HistoryRow{}); err == nil || len(f.want()) == 0 {
		t.Errorf("a row was lost in silence: %v", err)
	}
	must(t, os.Remove(f.dir))
	f.add("", "kept")
	if problems := f.want("kept"); problems != nil {
		t.Errorf("the problems are %q", problems)
	}
}

func TestACellOfTheExportStaysText(t *testing.T) {
	file := CSV([]wire.HistoryRow{{Purpose: "=1+1", Controls: []wire.HistoryControl{{Name: "a,\"b\"\nc"}, {Role: "button"}}}})
	cells, err := csv.NewReader(bytes.NewReader(file)).ReadAll()
	must(t, err)
	at := slices.Index(columns, "purpose")
	if got := cells[1][at : at+2]; !slices.Equal(got, []string{"'=1+1", "a,\"b\"\nc; button"}) {
		t.Errorf("the cells are %q", got)
	}
}

func BenchmarkHundredThousandRows(b *testing.B) {
	f := newFixture(b)
	f.bounds = defaultBounds
	row := func(i int) wire.HistoryRow {
		return wire.HistoryRow{
			Agent: fmt.Sprint("agent-", i%5), Tool: "intent_fill", Site: fmt.Sprintf("https://site-%d.example", i%200), Status: wire.StatusCompleted,
			Purpose: "enter the delivery address", SessionID: fmt.Sprintf("%036d", i/20), Profile: "managed-chromium", DurationMs: 42,
			Controls: []wire.HistoryControl{{Role: "textbox", Name: "Street address", ResolutionPath: wire.PathDeterministic}},
		}
	}
	for i := range 100_000 {
		must(b, f.Add(row(i)))
	}
	read := func(filter wire.HistoryFilter) func() error {
		return func() error {
			_, err := f.Read(wire.HistoryQuery{HistoryFilter: filter, Limit: 100})
			return err
		}
	}
	forgotten := 0
	for _, job := range []struct {
		name string
		run  func() error
	}{
		{"first page after a start", func() error { f.open(f.dir); return read(wire.HistoryFilter{})() }},
		{"newest page", read(wire.HistoryFilter{})},
		{"filter with no match", read(wire.HistoryFilter{Outcome: wire.OutcomeProblems})},
		{"search with no match", read(wire.HistoryFilter{Search: "zeppelin"})},
		{"forget a site that is in every file", func() error { forgotten++; return f.Forget([]string{row(forgotten).Site}) }},
		{"add", func() error { f.bounds = defaultBounds; return f.Add(row(0)) }},
	} {
		b.Run(job.name, func(b *testing.B) {
			for b.Loop() {
				must(b, job.run())
			}
		})
	}
}
