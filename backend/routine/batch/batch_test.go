package batch

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"bobby/backend/routine"
	"bobby/backend/wire"
)

// site stands in for the runtime. It refuses the room "none", and never answers about the room "slow".
type site struct {
	dir     string
	routine *routine.Routine
	verdict wire.Status
	// at is called before a row's submit and after it.
	at func()

	mu     sync.Mutex
	stored []string
}

func newSite(dir string) *site {
	typed := func(name string) routine.Step {
		return routine.Step{Tool: "type_text", Args: map[string]any{"selector": "#" + name, "text": "{{" + name + "}}"}}
	}
	return &site{dir: dir, at: func() {}, routine: &routine.Routine{
		Inputs: []routine.Input{{Name: "guest_name"}, {Name: "room"}},
		Steps: []routine.Step{
			{Tool: "navigate", Args: map[string]any{"url": "https://inn.test/{{room}}"}}, typed("guest_name"),
			{Tool: "intent_extract", Args: map[string]any{"purpose": "receipt", "fields": []any{
				map[string]any{"name": "reference", "purpose": "reference", "value": map[string]any{"kind": "text"}},
			}}},
		},
	}}
}

func (s *site) Run(_ context.Context, try *Try, values wire.RoutineInputs) wire.Outcome {
	if values["room"] == "none" {
		return wire.Refused(wire.Fail(wire.OptionNotFound, "no such room"))
	}
	if err := try.Sending(); err != nil {
		return wire.Refused(err)
	}
	s.at()
	s.mu.Lock()
	s.stored = append(s.stored, values["guest_name"]+"/"+values["room"])
	reference := fmt.Sprint("=R", len(s.stored))
	s.mu.Unlock()
	s.at()
	if values["room"] == "slow" {
		return wire.Refused(wire.Fail(wire.WaitConditionTimedOut, "no answer").AsUnsettled())
	}
	return wire.Outcome{Status: wire.StatusCompleted, Steps: []wire.Outcome{{Evidence: wire.EvidenceList{wire.Extraction{Field: "reference", Value: &reference}}}}}
}

func (s *site) Settled(string) wire.Status { return s.verdict }

func (s *site) path(name string) string { return filepath.Join(s.dir, name) }

func (s *site) read(name string) string {
	data, _ := os.ReadFile(s.path(name))
	return strings.TrimPrefix(string(data), "\uFEFF")
}

// enter runs a file, and returns what the site has stored since.
func (s *site) enter(file string, label ...string) (string, wire.BatchReport, error) {
	err := os.WriteFile(s.path("in.csv"), []byte(file), 0o600)
	before := len(s.stored)
	b := &Batch{BatchRun: wire.BatchRun{File: s.path("in.csv"), Label: strings.Join(label, "")}, Routine: s.routine, RecordFile: s.path("rows"), Runner: s}
	report, runErr := b.Run(context.Background())
	return strings.Join(s.stored[before:], " "), report, errors.Join(err, runErr)
}

func (s *site) want(t *testing.T, want, file string, label ...string) wire.BatchReport {
	t.Helper()
	got, report, err := s.enter(file, label...)
	if got != want || err != nil {
		t.Fatalf("the site got %q, want %q (%v)", got, want, err)
	}
	return report
}

const header = "guest_name,room\n"

func TestFilesAsSpreadsheetsSaveThem(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("guest_name\troom\r\nQuill, Zoë\t1\r\nBo\t2\r\n")
	for name, file := range map[string]string{
		"semicolons, a BOM and CRLF":     "\uFEFFguest_name;room\r\nQuill, Zoë;1\r\nBo;2\r\n",
		"UTF-16 with tabs":               utf16,
		"another case, order and column": "Room, Note, Guest Name\n1, x, \"Quill, Zoë\"\n2 ,, Bo",
		"a title and empty rows":         "sep=,\nGuests of \"May\",,\n\nguest_name,room,\n\"Quill, Zoë\",1\n,,\n\nBo,2,\n,,\n",
	} {
		t.Run(name, func(t *testing.T) { newSite(t.TempDir()).want(t, "Quill, Zoë/1 Bo/2", file) })
	}
}

func TestABadFileIsRefusedBeforeTheFirstRow(t *testing.T) {
	for file, want := range map[string]string{
		"":                              "it is empty",
		header:                          "no rows",
		"guest,room\nAda,1\n":           "no column guest_name",
		"room,guest_name,Room\n1,A,2\n": "two columns for room",
		header + "Ada,1\nQuill, Bo,2\n": "line 3 has 3 cells",
		header + "Ada,1\nTotal: 1\n":    "line 3 has 1 of",
		header + "Ada,1\n\"Bo,2\n":      "line 3 has a quotation mark",
		header + "Ada,1\nBo,\n":         "line 3: step 1 (navigate): the input room is empty",
		header + "Ada,1\n" + header:     "line 3 repeats the header",
		header + "Zo\xeb,1\n":           "CSV UTF-8",
	} {
		if got, _, err := newSite(t.TempDir()).enter(file); got != "" || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q entered %q and gave %v, want %q", file, got, err, want)
		}
	}
}

func TestARowIsEnteredOnceHoweverTheFileChanges(t *testing.T) {
	s := newSite(t.TempDir())
	s.want(t, "@Ada/1 @Ada/1 Cy/slow", header+"@Ada,1\n@Ada,1\nBo,none\nCy,slow\n")
	if record := s.read("rows"); strings.Contains(record, "Ada") || strings.Contains(record, "slow") {
		t.Errorf("the record holds values: %s", record)
	}
	report := s.want(t, "Bo/2 @Ada/1", "room;guest_name\nslow;Cy\n2;Bo\n1;@Ada\n1;@Ada\n1;@Ada\n")
	if report.RoutineCounts != (wire.RoutineCounts{Completed: 4, Doubtful: 1}) || report.Earlier != 3 {
		t.Errorf("the report is %+v", report)
	}
	results := s.read("in.results.csv")
	if !strings.HasPrefix(results, "room,guest_name,status,error,reference\nslow,Cy,needsReconciliation,no answer") ||
		!strings.HasSuffix(results, "2,Bo,completed,,'=R4\n1,'@Ada,completed,,'=R1\n1,'@Ada,completed,,'=R2\n1,'@Ada,completed,,'=R5\n") {
		t.Errorf("the results are\n%s", results)
	}
	s.want(t, "", results)
	s.want(t, "Bo/2", header+"Bo,2\n", "june")

	s.routine.Inputs = append(s.routine.Inputs, routine.Input{Name: "nights"})
	s.want(t, "Di/4", "guest_name,room,nights\nBo,2,1\nDi,4,1\nCy,slow,1\n")
	s.verdict = wire.StatusFailed
	s.want(t, "Cy/slow", "guest_name,room,nights\nDi,4,1\nCy,slow,1\n")
}

// Sorted after one of them had failed, such rows would trade places, and the other be sent twice.
func TestRowsThatDifferOnlyInASensitiveValueAreRefused(t *testing.T) {
	s := newSite(t.TempDir())
	s.routine.Inputs = append(s.routine.Inputs, routine.Input{Name: "card", Sensitive: true})
	if got, _, err := s.enter("guest_name,room,card\nAda,1,4111\nBo,1,4111\nAda,1,5500\n"); got != "" || err == nil || !strings.Contains(err.Error(), "lines 2 and 4") {
		t.Errorf("it entered %q and gave %v", got, err)
	}
	s.want(t, "Ada/1 Ada/1 Bo/1", "guest_name,room,card\nAda,1,4111\nAda,1,4111\nBo,1,5500\n")
}

func TestFailuresInARowStopABatchButNotTheNext(t *testing.T) {
	s := newSite(t.TempDir())
	file := header + strings.Repeat("Ada,none\n", mostFailuresInARow) + "Bo,2\n"
	if report := s.want(t, "", file); report.Stopped == "" || !strings.HasSuffix(s.read("in.results.csv"), "Bo,2,notRun,,\n") {
		t.Errorf("the report is %+v", report)
	}
	s.want(t, "Bo/2", file)
}

func TestADamagedRecordSendsNothing(t *testing.T) {
	s := newSite(t.TempDir())
	s.want(t, "Ada/1", header+"Ada,1\n")
	if err := os.WriteFile(s.path("rows"), []byte(strings.ReplaceAll(s.read("rows"), `"try"`, "\x00")), 0o600); err != nil {
		t.Fatal(err)
	}
	if got, _, err := s.enter(header + "Ada,1\n"); got != "" || err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("it entered %q and gave %v", got, err)
	}
}

// A crash is played by putting back the record and the site as they were at one moment, with a torn last line.
func TestNoRowIsSentTwiceThroughCrashes(t *testing.T) {
	s := newSite(t.TempDir())
	rapid.Check(t, func(t *rapid.T) {
		_ = os.Remove(s.path("rows"))
		s.stored = nil
		rows := rapid.SliceOfN(rapid.SampledFrom([]string{"A,1", "B,1", "C,2"}), 1, 4).Draw(t, "rows")
		crashes := rapid.SliceOfN(rapid.IntRange(1, 6), 0, 2).Draw(t, "crashes")
		var report wire.BatchReport
		for _, moment := range append(crashes, -1) {
			record, stored := "", 0
			s.at = func() {
				if moment--; moment == 0 {
					record, stored = s.read("rows"), len(s.stored)
				}
			}
			var err error
			if _, report, err = s.enter(header + strings.Join(rapid.Permutation(rows).Draw(t, "order"), "\n")); err != nil {
				t.Fatal(err)
			}
			if record != "" {
				s.stored, _ = s.stored[:stored], os.WriteFile(s.path("rows"), []byte(record+`{"try":"to`), 0o600)
			}
		}
		left := slices.Clone(rows)
		for _, row := range s.stored {
			at := slices.Index(left, strings.Replace(row, "/", ",", 1))
			if at < 0 {
				t.Fatalf("%s was sent once too often: %q", row, s.stored)
			}
			left = slices.Delete(left, at, at+1)
		}
		if report.Ended() != len(rows) || len(left) > report.Doubtful || report.Doubtful > len(crashes) {
			t.Fatalf("%q were not stored, and the report is %+v", left, report)
		}
	})
}
