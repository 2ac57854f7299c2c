// Package read returns the text of a page or an element, without its secrets.
package read

import (
	"context"
	"strings"

	"bobby/backend/browser"
	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/control"
	"bobby/backend/intent/steps/find"
	"bobby/backend/resolve"
	"bobby/backend/wire"
)

// ErrSensitive refuses to give a sensitive field's value away.
var ErrSensitive = wire.Fail(wire.TargetNotActionable, "the value of a password, code or card field is never read or compared").
	WithRepair("rely on the fill that verified it, or wait for something else")

// Value is what the page script read from an element. It is nil for an attribute that is absent.
type Value struct {
	Value     *string
	Sensitive bool
}

// Text returns all the visible text of an element or of the page, with its secrets removed.
func Text(ctx context.Context, c *steps.Command, pick wire.Pick, mainOnly bool) (wire.Inspection, error) {
	replies, err := InScope[wire.Inspection](ctx, c, pick, "pageText", browser.Args{"mainOnly": mainOnly})
	if err != nil {
		return wire.Inspection{}, err
	}
	var texts []string
	for _, reply := range replies {
		if reply.Value.Text != "" {
			texts = append(texts, reply.Value.Text)
		}
	}
	return wire.Inspection{Title: replies[0].Value.Title, URL: c.Page.URL(), Text: c.Host.Scrub(strings.Join(texts, "\n"))}, nil
}

// InScope runs a method on the picked element or, with none picked, in every frame.
func InScope[T any](ctx context.Context, c *steps.Command, pick wire.Pick, method browser.Method[T], args browser.Args) ([]browser.Reply[T], error) {
	if pick.Element().Empty() {
		return browser.AskShown[T](ctx, c.Page, method, args)
	}
	k, err := find.Ready(ctx, c, control.PickOf(pick, resolve.WantValue), control.AlwaysReady)
	if err != nil {
		return nil, control.Conclude(c, k, err)
	}
	args["ref"] = k.Element.Ref
	value, err := browser.Ask[T](ctx, k.Element.Frame, method, args)
	return []browser.Reply[T]{{Frame: k.Element.Frame, Value: value}}, err
}
