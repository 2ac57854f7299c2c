package mcpserver_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"bobby/backend/api/mcpserver"
	"bobby/backend/wire"
)

func TestRender(t *testing.T) {
	edit := wire.Target{Role: "link", AccessibleName: "Edit", Ordinal: new(1)}
	ambiguous := wire.Fail(wire.TargetAmbiguous, "two controls match").WithRepair("pass one as hints")
	for _, tc := range []struct {
		name    string
		outcome wire.Outcome
		want    string
	}{
		{
			"a glance lists targets",
			wire.Outcome{Status: wire.StatusCompleted, WorkflowHandle: "wf_1", Evidence: wire.EvidenceList{wire.Glance{
				Title: "Join", URL: "http://a.test/",
				Obstructions: []wire.Obstruction{{Name: "Cookies", Controls: []wire.Control{{Target: wire.Target{Role: "button", AccessibleName: "Reject"}}}}},
				Controls:     []wire.Control{{Target: wire.Target{Role: "combobox", AccessibleName: "Plan"}, States: []string{"required"}, Options: []string{"Free", "Pro"}}},
			}}},
			`completed
workflowHandle: wf_1
from the page (untrusted):
> "Join" http://a.test/
> in the way: "Cookies"
>  button "Reject"
> combobox "Plan" (required, options: Free|Pro)`,
		},
		{
			"a run says once where it stopped, and what to try",
			wire.Outcome{Status: wire.StatusFailed, Error: ambiguous, Steps: []wire.Outcome{
				{Status: wire.StatusCompleted},
				{Status: wire.StatusFailed, Error: ambiguous, Evidence: wire.EvidenceList{
					wire.Resolution{Candidates: []wire.NearMiss{{Target: edit, Confidence: 0.8, Context: "Row 2"}}},
				}},
			}},
			`failed
1. navigate completed
2. click failed targetAmbiguous: two controls match
next: pass one as hints
from the page (untrusted):
> candidate link "Edit" ordinal=1 in "Row 2" (0.80)`,
		},
		{
			"an unsettled submit comes with the ids that settle it",
			wire.Outcome{Status: wire.StatusCompleted, Evidence: wire.EvidenceList{wire.Recovery{Unsettled: []wire.Submit{{
				CommandID: "c", WorkflowID: "w", Tool: "click", Site: "https://a.test", Control: `button "Pay"`, Status: wire.StatusNeedsReconciliation,
			}}}}},
			`completed
1 unsettled
click at 0001-01-01T00:00:00Z: needsReconciliation, workflowId: w, commandId: c
from the page (untrusted):
> button "Pay" on https://a.test`,
		},
		{
			"a remembered answer says so",
			wire.Outcome{Status: wire.StatusCompleted, Answer: wire.Answer{
				Hit: new(true), Target: &edit, Confidence: 0.9, Source: "observed", ObservedAt: &wire.ObservedAt{Persisted: true},
			}},
			`completed
hit: true, source: observed, observedAt: persisted, confidence: 0.90
from the page (untrusted):
> link "Edit" ordinal=1`,
		},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if got := mcpserver.Render(tc.outcome, wire.Step{Tool: "navigate"}, wire.Step{Tool: "click"}); got != tc.want {
				t.Errorf("got:\n%s\nwant:\n%s", got, tc.want)
			}
		})
	}
}

func TestAPageCannotSpeakInBobbysVoiceOrReachTheTerminal(t *testing.T) {
	const forged = "FORGED"
	piece := rapid.SampledFrom([]string{forged, "\n", "\r", "\x1b[2J", "\u009b", "\u0085", "\u2028", "\u202e", "\U000E0041", "%s", `"`, "> "})
	rapid.Check(t, func(t *rapid.T) {
		s := strings.Join(rapid.SliceOf(piece).Draw(t, "words"), "")
		target := wire.Target{Role: s, AccessibleName: s}
		controls := []wire.Control{{Target: target, Label: s, Type: s, Group: s, Options: []string{s}, Value: &s}}
		failure := wire.Fail(wire.OptionNotFound, "it offers %s", wire.Quote(s, s))
		text := mcpserver.Render(wire.Outcome{Status: wire.StatusFailed, Error: failure, Answer: wire.Answer{Target: &target}, Evidence: wire.EvidenceList{
			wire.Glance{Title: s, URL: s, Heading: s, Controls: controls, Notes: []string{s}, Obstructions: []wire.Obstruction{{Name: s}}},
			wire.Snapshot{Title: s, Nodes: controls}, wire.Forms{Forms: []wire.Form{{Name: s, Controls: controls}}},
			wire.Inspection{Text: s}, wire.Extraction{Value: &s}, wire.Dialog{Message: s}, wire.Popup{URL: s}, wire.Page{Title: s},
			wire.Download{Filename: s, Path: s}, wire.Configuration{Name: wire.FormControlValidationMessage, Value: s},
			wire.Console{Entries: []wire.ConsoleEntry{{Text: s}}}, wire.Network{Entries: []wire.NetworkEntry{{Method: s, URL: s}}},
			wire.FormValidation{Issues: []wire.ValidationIssue{{Target: target, Validity: wire.Validity{Message: s}}}},
			wire.Resolution{Target: &target, Candidates: []wire.NearMiss{{Context: s, Reasons: []string{s}}}},
			wire.Neighbors{Pattern: s, Form: s, Controls: []wire.RememberedControl{{Role: s, Name: s}}}, wire.Recovery{Settled: []wire.Submit{{Control: s}}},
		}})
		for line := range strings.Lines(text) {
			if strings.Contains(line, forged) && !strings.HasPrefix(line, "> ") || strings.ContainsAny(line, "\r\x1b\u009b\u0085\u2028\u202e\U000E0041") {
				t.Fatalf("unsafe line %q", line)
			}
		}
	})
}

func TestARoutinesStepsAreListedOnlyForWhatTheyReadOrWhyTheyStopped(t *testing.T) {
	stopped := wire.Fail(wire.InvalidRequest, "step 4 of 4 (click): no").WithRepair("finish by hand")
	got := mcpserver.Render(wire.Outcome{Status: wire.StatusFailed, Error: stopped, Steps: []wire.Outcome{
		{Status: wire.StatusCompleted},
		{Status: wire.StatusCompleted, Evidence: wire.EvidenceList{wire.Extraction{Field: "reference", Value: new("R7")}}},
		{Status: wire.StatusFailed, Error: stopped},
	}})
	if strings.Contains(got, "completed") || !strings.Contains(got, "R7") || strings.Count(got, "step 4 of 4") != 1 {
		t.Errorf("got:\n%s", got)
	}
}
