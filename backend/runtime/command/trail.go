package command

import (
	"context"
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"bobby/backend/browser"
	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/find"
	"bobby/backend/intent/steps/view"
	"bobby/backend/likeness"
	"bobby/backend/routine"
	"bobby/backend/runtime/inputs"
	"bobby/backend/site"
	"bobby/backend/wire"
)

// trailEntry is a command on its way into its session's trail, from which a routine can be saved.
type trailEntry struct {
	c        *Command
	done     routine.Done
	input    any
	requests uint64
}

// beginTrailEntry returns nil for a command that no routine would keep.
func (c *Command) beginTrailEntry(ctx context.Context, input any) *trailEntry {
	if !routine.IsStep(input) || c.Controls == nil && !c.Session.Trail.IsKept() {
		return nil
	}
	if c.Controls == nil {
		c.Controls = &steps.Recall{}
	}
	c.Controls.Seen = map[string]likeness.Seen{}
	call := wire.CallOf(input)
	done := routine.Done{Tool: call.Tool.Name, PageID: c.Page.ID(), Visit: c.Page.Visits(), URL: c.Page.URL()}
	done.Boundary = call.Class() == wire.Boundary
	done.SignedIn = call.Tool.MaySubmit() && c.Session.Trail.TypedPassword() && view.SignsIn(ctx, c.Page.Page)
	return &trailEntry{c: c, done: done, input: withoutRefs(ctx, c.Page.Page, input), requests: c.Page.RequestCount()}
}

// withoutRefs copies an input, with lasting targets in place of its refs.
func withoutRefs(ctx context.Context, page *browser.Page, input any) any {
	data, _ := json.Marshal(input) // it came from JSON
	copied := reflect.New(reflect.TypeOf(input).Elem())
	_ = json.Unmarshal(data, copied.Interface())
	inputs.VisitStructs(copied, func(v reflect.Value) {
		// What is read has another text next time.
		isRead := v.Type() == reflect.TypeFor[wire.ExtractField]() || v.Type() == reflect.TypeFor[wire.Condition]()
		for field, member := range v.Fields() {
			if field.Type != reflect.TypeFor[wire.Target]() {
				continue
			}
			if target, ok := reflect.TypeAssert[*wire.Target](member.Addr()); ok && target.Ref != "" {
				*target = find.LastingTarget(ctx, page, *target, isRead)
			}
		}
	})
	return copied.Interface()
}

// end keeps what was done: a completed command, the filled fields of a form that then failed, or a submit in doubt.
func (e *trailEntry) end(report steps.Report) {
	if e == nil {
		return
	}
	c, done := e.c, e.done
	form, isForm := e.input.(*wire.CompleteForm)
	switch {
	case report.Failure == nil:
	case report.Failure.Unsettled:
		done.Unproved = c.id
	case isForm:
		if form.Fields = filledFields(form.Fields, report.Evidence); len(form.Fields) == 0 {
			return
		}
	default:
		return
	}
	done.Args, _ = json.Marshal(e.input) // it came from JSON
	done.Reached, done.Controls = c.Page.URL(), map[string]likeness.Seen{}
	for key, seen := range c.Controls.Seen {
		done.Controls[ControlKey(key)] = seen
	}
	for _, request := range c.Page.Requests(e.requests) {
		reads := site.OnlyReads(request.Method)
		// A plain link's page may report its visit; a beacon carries no form.
		done.Wrote = done.Wrote || !reads && request.Type != "ping" && (done.Controls[routine.SoleControl].Href == "" || site.Same(request.URL, done.URL))
		done.Searched = done.Searched || request.Main && reads && strings.Contains(request.URL, "?")
	}
	c.Session.Trail.Add(done)
}

// ControlKey is the name under which a routine saves a field's control.
func ControlKey(field string) string {
	if field == "" {
		return routine.SoleControl
	}
	return field
}

func filledFields(fields []wire.FormField, evidence wire.EvidenceList) []wire.FormField {
	var filled []string
	current := ""
	for _, item := range evidence {
		switch e := item.(type) {
		case wire.Configuration:
			if e.Name == wire.CompleteFormField {
				current = e.Value
			}
		case wire.Postcondition:
			filled = append(filled, current)
		}
	}
	return slices.DeleteFunc(fields, func(field wire.FormField) bool { return !slices.Contains(filled, field.Name) })
}
