package widget

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"bobby/backend/wire"
)

// option is one choice of a select, radio group, listbox or popup.
type option struct {
	Ref          int
	Value, Label string
	// Title is the start of a label that goes on with a description.
	Title string
	// Href is where it leads, if it is a link.
	Href               string
	Selected, Disabled bool
}

func (o option) goesBy(name string) bool {
	return strings.EqualFold(o.Label, name) || o.Title != "" && strings.EqualFold(o.Title, name)
}

// choices are the options that a control offers now.
type choices struct {
	Open, Multiple bool
	// Filter is the ref of a text box that narrows a popup's options, or 0.
	Filter  int
	Options []option
	// Native are the options of the hidden select behind the widget.
	Native []option
	// EnterPicks means that Enter would choose a highlighted option.
	EnterPicks bool
	// TimerPending means that the page has put something off since it was touched, which is still to come.
	TimerPending bool
}

// wanted are the names of the options to leave selected.
func (f *Field) wanted() []string {
	switch {
	case f.Action.Kind == wire.SelectMany || f.Action.Kind == wire.Clear:
		return f.Action.Values
	case f.Action.Kind == wire.SetText && f.shape.Tags:
		return slices.DeleteFunc(strings.Split(strings.ReplaceAll(f.text(), ", ", ","), ","), func(tag string) bool { return strings.TrimSpace(tag) == "" })
	default:
		return []string{f.text()}
	}
}

// matching finds options by their value, then by their trimmed label, then by that or their title in any letter case.
func matching(options []option, wanted string) []option {
	label := strings.Join(strings.Fields(wanted), " ")
	for _, matches := range []func(option) bool{
		func(o option) bool { return o.Value == wanted },
		func(o option) bool { return o.Label == label },
		func(o option) bool { return strings.EqualFold(o.Label, label) },
		func(o option) bool { return o.goesBy(label) },
	} {
		if found := slices.DeleteFunc(slices.Clone(options), func(o option) bool { return !matches(o) }); len(found) > 0 {
			return found
		}
	}
	return nil
}

// theOneOf returns the option that is meant. A list may repeat an option, but
// two of one name with different values are two things.
func (f *Field) theOneOf(found []option) (option, error) {
	usable := slices.DeleteFunc(slices.Clone(found), func(o option) bool { return o.Disabled })
	if len(usable) == 0 {
		return option{}, wire.Fail(wire.TargetNotActionable, "that option of %s is disabled", f.Target).WithRepair("choose another option")
	}
	if i := slices.IndexFunc(usable, func(o option) bool { return o.Value != usable[0].Value }); i >= 0 {
		return option{}, wire.Fail(wire.TargetAmbiguous, "%s has several options of that name, such as the values %q and %q", f.Target, usable[0].Value, usable[i].Value).
			WithRepair("pass the value of the one that is meant")
	}
	return usable[0], nil
}

func (f *Field) matchAll(options []option, wanted []string) ([]option, error) {
	var chosen []option
	for _, value := range wanted {
		found := matching(options, value)
		if len(found) == 0 {
			return nil, f.noSuchOption(options)
		}
		o, err := f.theOneOf(found)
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

func (f *Field) noSuchOption(options []option) *wire.Failure {
	const mostListed = 40
	labels, more := labelsOf(options), ""
	if len(labels) > mostListed {
		labels, more = labels[:mostListed], fmt.Sprintf(" and %d more", len(labels)-mostListed)
	}
	return wire.Fail(wire.OptionNotFound, "%s has no such option; it offers %s%s", f.Target, cmp.Or(wire.Quote(labels...), "none"), more).
		WithRepair("pass one option's whole label or value")
}

func (f *Field) singleChoice() *wire.Failure {
	return wire.Fail(wire.IntentActionMismatch, "%s takes only one option", f.Target).WithRepair("use selectOne")
}

func (f *Field) choiceNotKept() error {
	return f.Unverified("does not show the choice", "look for the page's message, or see what it shows with form_snapshot")
}
