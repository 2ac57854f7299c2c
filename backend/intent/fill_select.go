package intent

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"bobby/backend/browser"
	"bobby/backend/wire"
)

// option is one choice of a select, radio group, listbox or combobox.
type option struct {
	Ref          int
	Value, Label string
	// Title is the first line of a label that has several, as on a card.
	Title              string
	Selected, Disabled bool
}

// choices are the options that a control offers now.
type choices struct {
	// Style is native, datalist, list (always in view), popup or none.
	Style          string
	Open, Multiple bool
	// Filter is the ref of a text box that narrows a popup's options, or 0.
	Filter  int
	Options []option
}

func choicesOf(ctx context.Context, element browser.Element, opening bool) (choices, error) {
	return browser.Ask[choices](ctx, element.Frame, "choices", element.Args("opening", opening))
}

// matching finds options by their value, then by their trimmed label, then by that or their title in any letter case.
func matching(options []option, wanted string) []option {
	label := strings.Join(strings.Fields(wanted), " ")
	for _, matches := range []func(option) bool{
		func(o option) bool { return o.Value == wanted },
		func(o option) bool { return o.Label == label },
		func(o option) bool { return strings.EqualFold(o.Label, label) },
		func(o option) bool { return o.Title != "" && strings.EqualFold(o.Title, label) },
	} {
		if found := slices.DeleteFunc(slices.Clone(options), func(o option) bool { return !matches(o) }); len(found) > 0 {
			return found
		}
	}
	return nil
}

// theOneOf returns the option that is meant. A list may repeat an option, but
// two of one name with different values are two things.
func theOneOf(k control, found []option) (option, error) {
	usable := slices.DeleteFunc(slices.Clone(found), func(o option) bool { return o.Disabled })
	if len(usable) == 0 {
		return option{}, wire.Fail(wire.TargetNotActionable, "that option of %s is disabled", k.Target).WithRepair("choose another option")
	}
	if i := slices.IndexFunc(usable, func(o option) bool { return o.Value != usable[0].Value }); i >= 0 {
		return option{}, wire.Fail(wire.TargetAmbiguous, "%s has several options of that name, such as the values %q and %q", k.Target, usable[0].Value, usable[i].Value).
			WithRepair("pass the value of the one that is meant")
	}
	return usable[0], nil
}

func matchAll(k control, options []option, wanted []string) ([]option, error) {
	var chosen []option
	for _, value := range wanted {
		found := matching(options, value)
		if len(found) == 0 {
			return nil, noSuchOption(k, options)
		}
		o, err := theOneOf(k, found)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(chosen, o) {
			chosen = append(chosen, o)
		}
	}
	return chosen, nil
}

func labelsOf(options []option) []string {
	labels := make([]string, len(options))
	for i, o := range options {
		labels[i] = o.Label
	}
	return labels
}

func noSuchOption(k control, options []option) *wire.Failure {
	const mostListed = 40
	labels, more := labelsOf(options), ""
	if len(labels) > mostListed {
		labels, more = labels[:mostListed], fmt.Sprintf(" and %d more", len(labels)-mostListed)
	}
	return wire.Fail(wire.OptionNotFound, "%s has no such option; it offers %s%s", k.Target, cmp.Or(wire.Quote(labels...), "none"), more).
		WithRepair("pass one option's whole label or value")
}

func singleChoice(k control) *wire.Failure {
	return wire.Fail(wire.IntentActionMismatch, "%s takes only one option", k.Target).WithRepair("use selectOne")
}

// choose leaves exactly the wanted options selected.
func (c *command) choose(ctx context.Context, f *filling) (reading, error) {
	var offered choices
	var before reading
	var chosen []option
	wanted := f.seek.Options
	err := c.locateField(ctx, f, func(k control) error {
		field, err := prepareField(ctx, k)
		if before = field.Reading; err != nil {
			return err
		}
		if offered, err = choicesOf(ctx, k.element, true); err != nil {
			return err
		}
		switch {
		case offered.Style == "none":
			return wrongKind(k.Target)
		case offered.Style == "popup" || before.Kind == "listbox":
			return nil // their options may be drawn only on demand
		case len(wanted) > 1 && !offered.Multiple:
			return singleChoice(k)
		}
		// One select's options often arrive after a choice in another.
		if chosen, err = matchAll(k, offered.Options, wanted); err != nil {
			return notYet{err}
		}
		return nil
	})
	switch {
	case err != nil:
		return reading{}, err
	case offered.Style == "native":
		return c.chooseNatively(ctx, f, offered, chosen)
	case offered.Style == "datalist" && len(chosen) == 1:
		f.action = wire.ControlAction{Kind: f.action.Kind, Value: &chosen[0].Value}
		return c.setText(ctx, f)
	default:
		return c.chooseByClicks(ctx, f, offered, before)
	}
}

func (c *command) chooseNatively(ctx context.Context, f *filling, offered choices, chosen []option) (reading, error) {
	if len(chosen) == 0 && !offered.Multiple {
		blank := slices.IndexFunc(offered.Options, func(o option) bool { return o.Value == "" })
		if blank < 0 {
			return reading{}, wire.Fail(wire.IntentActionMismatch, "%s has no empty option", f.Target).WithRepair("choose an option with selectOne")
		}
		chosen = offered.Options[blank : blank+1]
	}
	refs := make([]int, len(chosen))
	for i, o := range chosen {
		refs[i] = o.Ref
	}
	f.verify = func(r reading) error { return f.verifySelected(labelsOf(chosen), r) }
	c.Page.Touch()
	return browser.Ask[reading](ctx, f.element.Frame, "selectNative", f.element.Args("options", refs))
}

func (f *filling) verifySelected(labels []string, r reading) error {
	if slices.Equal(slices.Sorted(slices.Values(labels)), slices.Sorted(slices.Values(r.Items))) {
		return nil
	}
	return f.choiceNotKept()
}

func (f *filling) choiceNotKept() error {
	return f.unverified("does not show the choice", "look for the page's message, or see what it shows with form_snapshot")
}
