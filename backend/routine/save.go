package routine

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"bobby/backend/likeness"
	"bobby/backend/site"
	"bobby/backend/wire"
)

// Request is what a routine is made from, besides a trail.
type Request struct {
	// Inputs name some of the values that were used.
	Inputs wire.RoutineInputs
	// IsSecret reports whether a text holds a password or a stored secret.
	IsSecret func(string) bool
	// VerdictOn says what became of a submit that was not proved.
	VerdictOn func(commandID string) wire.Verdict
}

// draft is a step on its way into a routine.
type draft struct {
	Done
	args object
}

func (d draft) aims() []aim { return aimsOf(d.Tool, d.args) }

// Routine makes a routine of the trail. Its errors are *wire.Failure.
func (t *Trail) Routine(request Request) (*Routine, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.tooLong {
		return nil, wire.Fail(wire.ResourceExhausted, "the workflow has over %d steps or %d MiB of values, which is the limit", mostSteps, mostTrailBytes>>20).
			WithRepair("do the task once in a new workflow, and save that")
	}
	drafts, err := draftsOf(t.done, request.VerdictOn)
	if err != nil {
		return nil, err
	}
	values, err := takeValues(drafts, request.Inputs, t.names)
	if err != nil {
		return nil, err
	}
	r := &Routine{Version: Version, Sites: []string{}}
	var tabs []string
	for i, d := range drafts {
		if !slices.Contains(tabs, d.PageID) {
			tabs = append(tabs, d.PageID)
		}
		step := Step{Tool: d.Tool, Args: d.args, Tab: slices.Index(tabs, d.PageID)}
		if step.Controls, err = d.generalize(values.at(i), request.IsSecret); err != nil {
			return nil, wire.Fail(wire.InvalidRequest, "step %d (%s) %v", i+1, d.Tool, err).WithRepair("do that step another way in a new workflow, and save that")
		}
		r.Steps = append(r.Steps, step)
		r.Sites = append(r.Sites, site.Key(d.URL), site.Key(d.Reached))
	}
	r.Sites = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(r.Sites))), func(key string) bool { return key == "" })
	markSubmits(r.Steps, drafts)
	if landing := site.WithoutQuery(drafts[0].Reached); !r.startsAt(drafts[0].Reached) && !values.heldBy(landing) {
		r.Landing = landing
	}
	if r.Inputs, err = values.inputs(); err != nil {
		return nil, err
	}
	if err := r.check(); err != nil {
		return nil, wire.Fail(wire.InvalidRequest, "the routine could not be run: %v", err).WithRepair("name the inputs differently, and save again")
	}
	return r, nil
}

func draftsOf(trail []Done, verdictOn func(string) wire.Verdict) ([]draft, error) {
	var drafts []draft
	for _, done := range trail {
		if done.Unproved != "" {
			switch verdictOn(done.Unproved) {
			case wire.TookEffect:
			case wire.NoEffect:
				continue
			default:
				return nil, wire.Fail(wire.ReconciliationRequired, "a submit of this workflow is unsettled, so it is not known whether the routine needs it").
					WithRepair("settle it with workflow_recover, then save again")
			}
		}
		d := draft{done, objectOf(done.Args)}
		// They were the caller's word on one submit.
		delete(d.args, "resubmit")
		delete(d.args, "autoCheckpoint")
		delete(d.args, "evidenceDetail")
		drafts = append(withoutOverwritten(drafts, d), d)
		// An answer that is armed first lets the submit be proved.
		if last := len(drafts) - 1; last > 0 && d.Tool == "dialog" && drafts[last-1].Unproved != "" {
			drafts[last-1], drafts[last] = drafts[last], drafts[last-1]
		}
	}
	if len(drafts) > 0 && drafts[0].args.text("url") == "" && site.Key(drafts[0].URL) != "" {
		first := Done{Tool: "navigate", PageID: drafts[0].PageID, URL: drafts[0].URL}
		drafts = slices.Insert(drafts, 0, draft{first, object{"url": first.URL}})
	}
	if len(drafts) < 2 {
		return nil, wire.Fail(wire.InvalidRequest, "the workflow has completed no step but opening its page").WithRepair("do the task once, then save it")
	}
	return drafts, nil
}

// withoutOverwritten drops the fills that a later one corrects, back to the last step that was no fill.
func withoutOverwritten(drafts []draft, later draft) []draft {
	overwrites := func(earlier likeness.Seen) bool {
		return slices.ContainsFunc(later.aims(), func(a aim) bool {
			now, known := later.Controls[a.key]
			return known && a.entry != nil && a.entry["clearFirst"] != false && now.Ref == earlier.Ref && slices.Equal(now.Target.FramePath, earlier.Target.FramePath) && later.Tool != "dialog"
		})
	}
	for i := len(drafts) - 1; i >= 0; i-- {
		d := drafts[i]
		aims := d.aims()
		if len(aims) == 0 || aims[0].entry == nil || d.PageID != later.PageID || d.Visit != later.Visit {
			break
		}
		var kept []any
		for _, a := range aims {
			// A choice may have been what revealed the fields after it.
			if control, known := d.Controls[a.key]; !known || !overwrites(control) || a.entry["kind"] != string(wire.SetText) && d.Tool != "type_text" && !redoes(later, a) {
				kept = append(kept, map[string]any(a.object))
			}
		}
		if len(kept) == 0 {
			drafts = slices.Delete(drafts, i, i+1)
		} else if len(kept) < len(aims) {
			d.args["fields"] = kept
		}
	}
	return drafts
}

// redoes reports whether a later form has the field again, and so what follows it too.
func redoes(later draft, field aim) bool {
	return field.key != SoleControl && slices.ContainsFunc(later.aims(), func(a aim) bool { return a.key == field.key })
}

var activations = []string{"intent_submit_and_verify", "intent_follow", "click", "press_key", "dialog", "drag", "evaluate_javascript"}

// markSubmits errs towards a submit: that costs a flagged row, where the other error costs a duplicate.
func markSubmits(steps []Step, drafts []draft) {
	later, lastPress := false, -1
	for i, d := range slices.Backward(drafts) {
		if !slices.Contains(activations, d.Tool) || d.SignedIn {
			continue
		}
		control := d.Controls[SoleControl]
		sends := d.Boundary || control.Submits || d.Tool == "evaluate_javascript" || strings.HasSuffix(d.args.text("key"), "Enter")
		steps[i].Submits = d.Wrote || sends && (!d.Searched || !later)
		later = later || steps[i].Submits
		if lastPress < 0 && control.Href == "" {
			lastPress = i
		}
	}
	if !later && lastPress >= 0 {
		steps[lastPress].Submits = true
	}
}

// byPosition is a purpose that means whatever stands there now.
var byPosition = regexp.MustCompile(`(?i)\b(first|second|third|last|top|newest|latest|oldest)\b`)

// generalize puts inputs in place of values, and returns the controls that are the same whatever the inputs.
func (d draft) generalize(values values, isSecret func(string) bool) (map[string]likeness.Control, error) {
	controls := map[string]likeness.Control{}
	isPrivate := func(text string) bool { return values.heldBy(text) || isSecret(text) }
	aims := d.aims()
	for _, a := range aims {
		seen, wasSeen := d.Controls[a.key]
		own := values.apartFromLabel(seen, a)
		a.rewriteTexts(a.key == SoleControl, own.replace)
		purpose := a.text("purpose") + " " + a.text("name")
		namesPosition := byPosition.MatchString(purpose) && !byPosition.MatchString(seen.Name) && seen.Kind == "press" && a.target() == nil
		switch {
		case placeholder.MatchString(purpose):
			a.keepHintsWithInputs()
		case holdsInput(a.target()) || placeholder.MatchString(a.text("selector")), namesPosition, !wasSeen:
		case seen.Twins > 0 && own.inRow(seen) != "":
			a.aimAtRow(seen, own.inRow(seen))
		default:
			if kept, ok := seen.Keep(strings.TrimSpace(purpose), func(text string) bool { return own.heldBy(text) || isSecret(text) }); ok {
				controls[a.key] = kept
			}
		}
	}
	if len(aims) == 0 || aims[0].key != SoleControl {
		d.rewriteBesideFields(values)
	}
	var err error
	d.args.rewriteTexts(true, func(text string, at place, _ bool) []string {
		// A label may be the very word that was used as a password.
		if at == inCode && isPrivate(text) || at == inAddress && isSecret(placeholder.ReplaceAllString(text, "")) {
			err = errHoldsValue
		}
		return []string{text}
	})
	return controls, err
}

// rewriteBesideFields leaves alone a form's fields, which are done, and the names of what is extracted.
func (d draft) rewriteBesideFields(values values) {
	fields := d.args.fields()
	rest := maps.Clone(d.args)
	delete(rest, "fields")
	// The purpose of a whole form finds nothing, so an empty input must not fail it.
	if purpose := rest.text("purpose"); len(fields) > 0 && values.heldBy(purpose) {
		rest["purpose"] = cmp.Or(strings.TrimSpace(placeholder.ReplaceAllString(values.replace(purpose, inWords, false)[0], "…")), "…")
	}
	rest.rewriteTexts(true, values.replace)
	maps.Copy(d.args, rest)
	for _, field := range fields {
		if name := field["name"]; d.Tool == "intent_extract" {
			field.rewriteTexts(false, values.replace)
			field["name"] = name
			if placeholder.MatchString(field.text("purpose")) {
				aim{object: field, hints: "hints"}.keepHintsWithInputs()
			}
		}
	}
}

func holdsInput(target object) bool {
	found := false
	target.rewriteTexts(false, func(text string, _ place, _ bool) []string {
		found = found || placeholder.MatchString(text)
		return []string{text}
	})
	return found
}

// keepHintsWithInputs drops the hints that would point at the same row whatever the purpose says.
func (a aim) keepHintsWithInputs() {
	hints := a.target()
	if delete(hints, "ordinal"); !holdsInput(hints) {
		delete(a.object, a.hints)
	}
}

// aimAtRow names one of several twins by the input that its row shows.
func (a aim) aimAtRow(seen likeness.Seen, input string) {
	pattern := `(^|[^\pL\pN_-])` + placeholderFor(input, "") + `($|[^\pL\pN_-])`
	target := wire.Target{Role: seen.Role, AccessibleName: seen.Target.AccessibleName, NearText: &wire.TextMatch{Kind: wire.MatchRegex, Value: pattern}}
	a.object[a.hints] = objectOf(target)
	delete(a.object, "selector")
}
