package intent

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"bobby/backend/browser"
	"bobby/backend/resolve"
	"bobby/backend/wire"
)

func (c *command) completeForm(ctx context.Context, in *wire.CompleteForm) error {
	var attempted, filled []*filling
	watching := false
	for _, f := range c.formFillings(in) {
		f.admit = func(k control) error { return notFilledYet(k, f, filled) }
		if !watching && mayReveal(f.field.Action.Kind) {
			// If the page will not answer, the fill says so.
			_, err := browser.AskShown[any](ctx, c.Page, "noteFields", nil)
			watching = err == nil
		}
		attempted = append(attempted, f)
		if c.applyField(ctx, f); f.err != nil {
			break
		}
		filled = append(filled, f)
	}
	c.confirm(ctx, filled...)

	for i, f := range attempted {
		c.add(wire.Configuration{Name: wire.CompleteFormField, Value: in.Fields[i].Name}, f.resolution())
		c.add(c.readBackEvidence(f)...)
	}
	if watching {
		c.reportRevealed(ctx)
	}
	if i := slices.IndexFunc(attempted, func(f *filling) bool { return f.err != nil }); i >= 0 {
		c.use(attempted[i].control, false)
		failure := *wire.FailureOf(attempted[i].err)
		failure.Message = fmt.Sprintf("field %q (%d of %d): %s", in.Fields[i].Name, i+1, len(in.Fields), failure.Message)
		return &failure
	}
	for _, f := range filled {
		c.use(f.control, true)
	}
	return nil
}

// formFillings are the fills of a form, which share what one picture tells vision.
func (c *command) formFillings(in *wire.CompleteForm) []*filling {
	fillings, queries := make([]*filling, len(in.Fields)), make([]resolve.Query, len(in.Fields))
	for i, each := range in.Fields {
		each.TimeoutMs = cmp.Or(each.TimeoutMs, in.TimeoutMs)
		fillings[i] = newFilling(each.Fill)
		fillings[i].seek.Name = each.Name
		queries[i] = fillings[i].seek.Query
	}
	prefilled := newPrefill(c, queries).take
	for _, f := range fillings {
		f.seek.prefilled = prefilled
	}
	return fillings
}

// applyField applies one field of a form.
func (c *command) applyField(ctx context.Context, f *filling) {
	c.apply(ctx, f)
	// The place is gone from the cache, so this time the field is escalated live.
	tookNothing := f.validity == nil && wire.HasCode(f.err, wire.VerificationFailed, wire.OptionNotFound, wire.IntentActionMismatch)
	if f.path == wire.PathVisionPrefill && tookNothing && valueOr(f.field.Action.ClearFirst, true) {
		f.seek.timeout = 0
		c.apply(ctx, f)
	}
}

func mayReveal(action wire.ActionKind) bool {
	return action == wire.SelectOne || action == wire.SelectMany || action == wire.SetChecked
}

// notFilledYet keeps a field from overwriting an earlier one that resolved to
// the same control; its own may simply not have appeared yet.
func notFilledYet(k control, f *filling, earlier []*filling) error {
	appends := !valueOr(f.field.Action.ClearFirst, true)
	for _, other := range earlier {
		if other.Frame == k.Frame && other.element.Ref == k.element.Ref && other.field.Action.Kind != wire.Clear && !appends {
			return notYet(wire.Fail(wire.TargetAmbiguous, "%s was already filled for field %q", k.Target, other.seek.Name).
				WithRepair("give this field a purpose or hints that name its own control"))
		}
	}
	return nil
}

// reportRevealed is a courtesy, so a page that has moved on just reveals nothing.
func (c *command) reportRevealed(ctx context.Context) {
	replies, _ := browser.AskShown[[]wire.Control](ctx, c.Page, "revealedFields", nil)
	var revealed []wire.Control
	for _, reply := range replies {
		revealed = append(revealed, inFrame(reply.Frame, reply.Value)...)
	}
	if len(revealed) > 0 {
		c.add(wire.RevealedControls{Controls: revealed})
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
