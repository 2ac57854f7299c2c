package approval

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"bobby/backend/browser"
	"bobby/backend/browser/driver"
	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/control"
	"bobby/backend/wire"
)

// Every way to press a button reads the same, so that one approval serves them all.
const pressAction = "Click"

// PressProposal is a plain click on an element.
func PressProposal(element browser.Element) Proposal {
	return Proposal{element: element, args: browser.Args{"input": "click"}, Action: pressAction}
}

var (
	// These only move the focus or the view.
	movingKeys = []string{"Tab", "Escape", "PageUp", "PageDown", "Alt", "Control", "Meta", "Shift"}
	arrowKeys  = []string{"ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Home", "End"}
	// These edit text when pressed with Control or Meta.
	editingShortcuts = []string{"a", "c", "v", "x", "y", "z"}
)

// KeyProposal is a key press on the element with the focus.
func KeyProposal(focused browser.Element, key driver.Key) Proposal {
	name := key.Value
	if name == " " {
		name = "Space"
	}
	p := Proposal{element: focused, args: browser.Args{"input": "key"}, Action: "Press " + strings.Join(append(slices.Clone(key.Modifiers), name), "+") + " on"}
	held := slices.DeleteFunc(slices.Clone(key.Modifiers), func(modifier string) bool { return modifier == "Shift" })
	edits := slices.Contains(arrowKeys, key.Value) || key.Value == "Backspace" || key.Value == "Delete"
	switch {
	case key.Value == "Enter" && len(key.Modifiers) == 0:
		p.args["input"], p.Free = "enter", []Nature{NatureLink}
	case key.Value == " " && len(key.Modifiers) == 0:
		p.Free = []Nature{NaturePage, NatureText}
	case len(held) > 0:
		if !slices.Contains(held, "Alt") && (edits || slices.Contains(editingShortcuts, strings.ToLower(key.Value))) {
			p.Free = []Nature{NatureText}
		}
	case slices.Contains(movingKeys, key.Value):
		p.Free = []Nature{NaturePage, NatureLink, NatureText, NatureChoice, NatureButton}
	case slices.Contains(arrowKeys, key.Value):
		p.Free = []Nature{NaturePage, NatureLink, NatureText, NatureChoice}
	case edits || utf8.RuneCountInString(key.Value) == 1:
		p.Free = []Nature{NatureText}
	}
	return p
}

// FocusProposal is a move of the focus, on which the field that is left may send what was typed in it.
func FocusProposal(element browser.Element) Proposal {
	return Proposal{element: element, args: browser.Args{"input": "key"}, Action: "Move to", Free: everyNature}
}

// DragProposal is a drag of one control onto another.
func DragProposal(from, to control.Control) Proposal {
	return Proposal{element: from.Element, args: browser.Args{"input": "key"}, Action: "Drag", detail: to.Target.String()}
}

// FillProposal is a change of a field's value.
func FillProposal(element browser.Element, action wire.ControlAction) Proposal {
	p := Proposal{element: element, args: browser.Args{"input": "fill"}, Action: "Set", Free: []Nature{NatureText, NatureChoice}}
	values := slices.Clone(action.Values)
	if action.Value != nil {
		values = append(values, *action.Value)
	}
	switch action.Kind {
	case wire.SelectOne:
		p.args["options"] = values
	case wire.SetChecked:
		if p.args["checked"], values = steps.ValueOr(action.Checked, false), []string{"off"}; steps.ValueOr(action.Checked, false) {
			values = []string{"on"}
		}
	case wire.SetFiles:
		for _, path := range action.Paths {
			values = append(values, filepath.Base(path))
		}
	case wire.Clear:
		p.Action = "Clear"
	default:
	}
	if action.Secret != "" {
		values = []string{"the secret " + action.Secret}
	}
	p.detail = strings.Join(values, ", ")
	return p
}

// OpenerOnce keeps an approved fill from pressing its control again, as a widget
// does when no list appears. The control may be a button, and one press was approved.
func OpenerOnce(c *steps.Command, part func() (browser.Element, error)) func() (browser.Element, error) {
	s := c.Supervision
	if s == nil || !s.Approved {
		return part
	}
	pressed := s.Opener
	return func() (browser.Element, error) {
		element, err := part()
		if err == nil && pressed.Frame != nil && control.IsSame(element, pressed) {
			return element, wire.Fail(wire.IntentActionMismatch, "the control was pressed once, as approved, and offered nothing to choose").
				WithRepair("look at the page: it may be a button, and may have acted")
		}
		if pressed.Frame == nil {
			s.Opener = element
		}
		return element, err
	}
}
