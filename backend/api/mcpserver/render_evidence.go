package mcpserver

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"bobby/backend/wire"
)

func (t *text) evidence(item wire.Evidence) {
	if t.intentEvidence(item) || t.viewEvidence(item) || t.contentEvidence(item) || t.tabEvidence(item) || t.runtimeEvidence(item) || t.routineEvidence(item) {
		return
	}
	// Any other kind may hold the page's words, so all of it is marked.
	fields, err := json.Marshal(item)
	if err != nil {
		fields = []byte("(unreadable)")
	}
	t.quote("%s %s", item.EvidenceKind(), fields)
}

func (t *text) intentEvidence(item wire.Evidence) bool {
	switch e := item.(type) {
	case wire.Resolution:
		t.resolution(e)
	case wire.Configuration:
		t.configuration(e)
	case wire.Postcondition:
		t.say("%s read back%s", e.Action, when(e.Reformatted, ", reformatted by the field"))
	case wire.FilledFields:
		t.say("filled and read back: %s", strings.Join(e.Fields, ", "))
	case wire.RevealedControls:
		t.quote("revealed:")
		t.controls(1, e.Controls)
	case wire.Extraction:
		switch {
		case e.Value == nil:
			t.say("%s: no value (%s)", e.Field, e.ErrorCode)
		case e.Label != "" && !strings.EqualFold(e.Label, e.Field):
			t.quote("%s (by %q): %s", e.Field, e.Label, *e.Value)
		default:
			t.quote("%s: %s", e.Field, *e.Value)
		}
	case wire.SubmitSettlement:
		t.say("submit %s", e.Outcome)
	case wire.FormValidation:
		for _, issue := range e.Issues {
			t.quote("rejected: %s (%s) %s", issue.Target, strings.Join(issue.Validity.Flags, ", "), issue.Validity.Message)
		}
	case wire.ConditionMet:
		t.say("%s condition met", e.Condition)
	default:
		return false
	}
	return true
}

func (t *text) resolution(r wire.Resolution) {
	if r.Target != nil {
		t.quote("found %s (%.2f%s)", r.Target, r.Confidence, when(r.ResolutionPath != wire.PathDeterministic, "; "+string(r.ResolutionPath)))
	}
	for _, near := range r.Candidates {
		reasons := strings.Join(append([]string{fmt.Sprintf("%.2f", near.Confidence)}, near.Reasons...), "; ")
		t.quote("candidate %s%s (%s)", shortest(near.Target, near.Ref), quotedIf(" in ", near.Context), reasons)
	}
}

func (t *text) configuration(c wire.Configuration) {
	switch {
	case c.Value == "", c.Name == wire.FormControlValid && c.Value == "true":
	case c.Name == wire.CompleteFormField:
		t.say("field %s", c.Value)
	default:
		t.quote("%s: %s", c.Name, c.Value)
	}
}

func (t *text) viewEvidence(item wire.Evidence) bool {
	switch e := item.(type) {
	case wire.Glance:
		t.glance(e)
	case wire.Snapshot:
		t.sayIf(e.Loading, stillLoading)
		t.heading(e.Title, e.URL)
		t.controls(0, e.Nodes)
		t.sayIf(e.Truncated, "cut short: narrow it with a target or a goal")
	case wire.Forms:
		for _, form := range e.Forms {
			t.quote("form%s:", quotedIf(" ", form.Name))
			t.controls(1, form.Controls)
		}
		t.sayIf(len(e.Forms) == 0, "the page has no form controls")
		t.sayIf(e.Truncated, "cut short")
	case wire.Inspection:
		t.sayIf(e.Loading, stillLoading)
		t.heading(e.Title, e.URL)
		t.quote("%s", e.Text)
		t.sayIf(e.Truncated, "cut short: inspect with an offset reads on")
	case wire.Picture:
		t.say("screenshot %dx%d%s", e.Width, e.Height, when(e.ArtifactID != "", ", artifactId: "+e.ArtifactID))
	case wire.Console:
		for _, entry := range e.Entries {
			t.quote("%s: %s", entry.Level, entry.Text)
		}
		t.sayIf(len(e.Entries) == 0, "no console messages")
	case wire.Network:
		for _, entry := range e.Entries {
			t.quote("%s %s %s%s%s", entry.Method, entry.URL, entry.Type,
				when(entry.Status != 0, fmt.Sprintf(" %d", entry.Status)), quotedIf(" ", entry.Error))
		}
		t.sayIf(len(e.Entries) == 0, "no requests")
	default:
		return false
	}
	return true
}

func (t *text) heading(title, url string) { t.quote("%q %s", title, url) }

func (t *text) glance(g wire.Glance) {
	t.sayIf(g.HTTPStatus != 0, "the server answered HTTP %d", g.HTTPStatus)
	t.sayIf(g.Loading, stillLoading)
	t.heading(g.Title, g.URL)
	if g.Heading != "" {
		t.quote("heading %q", g.Heading)
	}
	for _, obstruction := range g.Obstructions {
		t.quote("in the way: %q", obstruction.Name)
		t.controls(1, obstruction.Controls)
	}
	t.controls(0, g.Controls)
	for _, note := range g.Notes {
		t.quote("%s", note)
	}
	t.sayIf(len(g.Routines) > 0, "routine_run can do from here: %s", strings.Join(g.Routines, "; "))
}

// controls writes one line each: the target, then in brackets what else is known.
func (t *text) controls(indent int, controls []wire.Control) {
	for _, c := range controls {
		var facts []string
		for _, fact := range append([]string{c.Type, quotedIf("labelled ", c.Label), quotedIf("in ", c.Group)}, c.States...) {
			if fact != "" {
				facts = append(facts, fact)
			}
		}
		if c.Value != nil {
			facts = append(facts, fmt.Sprintf("value %q", *c.Value))
		}
		if len(c.Options) > 0 {
			facts = append(facts, "options: "+strings.Join(c.Options, "|"))
		}
		t.quote("%s%s%s", strings.Repeat(" ", indent+c.Depth), shortest(c.Target, c.Ref), when(len(facts) > 0, " ("+strings.Join(facts, ", ")+")"))
	}
}

func (t *text) tabEvidence(item wire.Evidence) bool {
	switch e := item.(type) {
	case wire.Dialog:
		t.say("dialog %s%s", e.State, when(e.Type != "", ": "+e.Type))
		if e.Message != "" {
			t.quote("%s", e.Message)
		}
	case wire.Popup:
		t.say("new page %s, workflowHandle: %s", e.PageID, e.WorkflowHandle)
		t.quote("%s", e.URL)
	case wire.Download:
		t.say("download %s%s%s", e.State, when(e.Bytes > 0, fmt.Sprintf(", %d bytes", e.Bytes)), when(e.Cause != "", ": "+e.Cause))
		t.quote("%q%s", e.Filename, when(e.Path != "", " saved as "+e.Path))
	case wire.SecretList:
		for _, s := range e.Secrets {
			t.say("secret %s (%s) for %s", s.Name, cmp.Or(s.Kind, wire.SecretText), s.Origin)
		}
		t.sayIf(len(e.Secrets) == 0, "the owner has stored no secrets")
	case wire.Page:
		t.say("page %s, workflowHandle: %s", e.ID, e.WorkflowHandle)
		t.heading(e.Title, e.URL)
	default:
		return false
	}
	return true
}

func (t *text) runtimeEvidence(item wire.Evidence) bool {
	switch e := item.(type) {
	case wire.Recovery:
		t.recovery(e)
	case wire.Neighbors:
		t.neighbors(e)
	case wire.Session:
		t.say("session %s, profile %s, pages: [%s]", e.ID, e.Profile, strings.Join(e.PageIDs, " "))
	case wire.ToolsetSelected:
		t.say("toolset %s%s", e.Toolset, when(len(e.Added) > 0, " adds: "+strings.Join(e.Added, ", ")))
	case wire.RuntimeInfo, wire.Checkpoint, wire.ChallengeDetection, wire.ChallengeSolved:
		fields, _ := json.Marshal(e) // plain structs always encode
		t.say("%s %s", e.EvidenceKind(), fields)
	default:
		return false
	}
	return true
}

func (t *text) recovery(r wire.Recovery) {
	t.sayIf(r.Warning != "", "warning: %s", r.Warning)
	t.say("%d unsettled", len(r.Unsettled))
	for _, s := range slices.Concat(r.Unsettled, r.Settled) {
		t.say("%s at %s: %s%s, workflowId: %s, commandId: %s",
			s.Tool, s.At.Format(time.RFC3339), s.Status, when(s.Verdict != "", ", settled as "+string(s.Verdict)), s.WorkflowID, s.CommandID)
		if s.Control+s.Site != "" {
			t.quote("%s on %s", s.Control, s.Site)
		}
	}
	if r.Checkpoint != nil {
		t.evidence(*r.Checkpoint)
	}
}

func (t *text) neighbors(n wire.Neighbors) {
	t.quote("remembered at %s%s:", n.Pattern, quotedIf(" in form ", n.Form))
	for _, control := range n.Controls {
		target := cmp.Or(control.Target, &wire.Target{Role: control.Role, AccessibleName: control.Name, Ordinal: control.Ordinal})
		var records []string
		for _, r := range control.Intents {
			records = append(records, fmt.Sprintf("%s: %d verified, %d failed", r.Intent, r.Successes, r.Failures))
		}
		t.quote(" %s (%s%s)", target, when(control.Kind != "", control.Kind+"; "), strings.Join(records, "; "))
	}
}

func quotedIf(prefix, value string) string {
	return when(value != "", fmt.Sprintf("%s%q", prefix, value))
}
