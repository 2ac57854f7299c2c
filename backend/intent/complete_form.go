package intent

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"bobby/backend/browser"
	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/control"
	"bobby/backend/intent/steps/escalate"
	"bobby/backend/intent/steps/field"
	"bobby/backend/intent/steps/view"
	"bobby/backend/resolve"
	"bobby/backend/wire"
)

func completeForm(ctx context.Context, c *steps.Command, in *wire.CompleteForm) error {
	var attempted, filled []*field.Filling
	watching := false
	for _, f := range formFillings(c, in) {
		f.Admit = func(k control.Control) error { return notFilledYet(k, f, filled) }
		if !watching && mayReveal(f.Field.Action.Kind) {
			// If the page will not answer, the fill says so.
			_, err := browser.AskShown[any](ctx, c.Page, "noteFields", nil)
			watching = err == nil
		}
		attempted = append(attempted, f)
		if applyField(ctx, c, f); f.Err != nil {
			break
		}
		filled = append(filled, f)
	}
	field.Confirm(ctx, c, filled...)

	for i, f := range attempted {
		c.Add(wire.Configuration{Name: wire.CompleteFormField, Value: in.Fields[i].Name}, f.Resolution())
		c.Add(field.ReadBackEvidence(c, f)...)
	}
	if watching {
		reportRevealed(ctx, c)
	}
	if i := slices.IndexFunc(attempted, func(f *field.Filling) bool { return f.Err != nil }); i >= 0 {
		control.Use(c, attempted[i].Control, false)
		failure := *wire.FailureOf(attempted[i].Err)
		failure.Message = fmt.Sprintf("field %q (%d of %d): %s", in.Fields[i].Name, i+1, len(in.Fields), failure.Message)
		return &failure
	}
	for _, f := range filled {
		control.Use(c, f.Control, true)
	}
	return nil
}

// formFillings are the fills of a form, which share what one picture tells vision.
func formFillings(c *steps.Command, in *wire.CompleteForm) []*field.Filling {
	fillings, queries := make([]*field.Filling, len(in.Fields)), make([]resolve.Query, len(in.Fields))
	for i, each := range in.Fields {
		each.TimeoutMs = cmp.Or(each.TimeoutMs, in.TimeoutMs)
		fillings[i] = field.NewFilling(each.Fill)
		fillings[i].Seek.Name = each.Name
		queries[i] = fillings[i].Seek.Query
	}
	prefilled := escalate.NewPrefill(c, queries).Take
	for _, f := range fillings {
		f.Seek.Prefilled = prefilled
	}
	return fillings
}

// applyField applies one field of a form.
func applyField(ctx context.Context, c *steps.Command, f *field.Filling) {
	field.Apply(ctx, c, f)
	// The place is gone from the cache, so this time the field is escalated live.
	tookNothing := f.Validity == nil && wire.HasCode(f.Err, wire.VerificationFailed, wire.OptionNotFound, wire.IntentActionMismatch)
	if f.Path == wire.PathVisionPrefill && tookNothing && steps.ValueOr(f.Field.Action.ClearFirst, true) {
		f.Seek.Timeout = 0
		field.Apply(ctx, c, f)
	}
}

func mayReveal(action wire.ActionKind) bool {
	return action == wire.SelectOne || action == wire.SelectMany || action == wire.SetChecked
}

// notFilledYet keeps a field from overwriting an earlier one that resolved to
// the same control; its own may simply not have appeared yet.
func notFilledYet(k control.Control, f *field.Filling, earlier []*field.Filling) error {
	appends := !steps.ValueOr(f.Field.Action.ClearFirst, true)
	for _, other := range earlier {
		if other.Frame == k.Frame && other.Element.Ref == k.Element.Ref && other.Field.Action.Kind != wire.Clear && !appends {
			return control.NotYet(wire.Fail(wire.TargetAmbiguous, "%s was already filled for field %q", k.Target, other.Seek.Name).
				WithRepair("give this field a purpose or hints that name its own control"))
		}
	}
	return nil
}

// reportRevealed is a courtesy, so a page that has moved on just reveals nothing.
func reportRevealed(ctx context.Context, c *steps.Command) {
	replies, _ := browser.AskShown[[]wire.Control](ctx, c.Page, "revealedFields", nil)
	var revealed []wire.Control
	for _, reply := range replies {
		revealed = append(revealed, view.InFrame(reply.Frame, reply.Value)...)
	}
	if len(revealed) > 0 {
		c.Add(wire.RevealedControls{Controls: revealed})
	}
}

// Compact replaces a completed form's evidence for each field with one summary.
// A field that vision resolved keeps its resolution.
func Compact(full wire.EvidenceList) wire.EvidenceList {
	var summary wire.FilledFields
	var rest wire.EvidenceList
	for _, evidence := range full {
		switch e := evidence.(type) {
		case wire.Configuration:
			if e.Name == wire.CompleteFormField {
				summary.Fields = append(summary.Fields, e.Value)
			}
		case wire.Resolution:
			if e.ResolutionPath != wire.PathDeterministic {
				rest = append(rest, e)
			}
		case wire.Postcondition:
		default:
			rest = append(rest, evidence)
		}
	}
	return append(wire.EvidenceList{summary}, rest...)
}
