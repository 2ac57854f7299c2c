package intent

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"bobby/backend/browser"
	"bobby/backend/browser/driver"
	"bobby/backend/wire"
)

// Every way to press a button reads the same, so that one approval serves them all.
const pressAction = "Click"

func pressProposal(element browser.Element) proposal {
	return proposal{element: element, args: browser.Args{"input": "click"}, action: pressAction}
}

func clickProposal(a *activation) proposal {
	p := pressProposal(a.element)
	switch p.repeated = a.count > 1; {
	case p.repeated:
		p.action = "Double-click"
	case a.button == "right":
		p.action = "Right-click"
	}
	if a.at != nil {
		p.action += fmt.Sprintf(" the point %v, %v of", a.at.X, a.at.Y)
	} else if !a.boundary {
		p.free = []nature{natureLink, natureText}
	}
	return p
}

var (
	// These only move the focus or the view.
	movingKeys = []string{"Tab", "Escape", "PageUp", "PageDown", "Alt", "Control", "Meta", "Shift"}
	arrowKeys  = []string{"ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Home", "End"}
	// These edit text when pressed with Control or Meta.
	editingShortcuts = []string{"a", "c", "v", "x", "y", "z"}
)

func keyProposal(focused browser.Element, key driver.Key) proposal {
	name := key.Value
	if name == " " {
		name = "Space"
	}
	p := proposal{element: focused, args: browser.Args{"input": "key"}, action: "Press " + strings.Join(append(slices.Clone(key.Modifiers), name), "+") + " on"}
	held := slices.DeleteFunc(slices.Clone(key.Modifiers), func(modifier string) bool { return modifier == "Shift" })
	edits := slices.Contains(arrowKeys, key.Value) || key.Value == "Backspace" || key.Value == "Delete"
	switch {
	case key.Value == "Enter" && len(key.Modifiers) == 0:
		p.args["input"], p.free = "enter", []nature{natureLink}
	case key.Value == " " && len(key.Modifiers) == 0:
		p.free = []nature{naturePage, natureText}
	case len(held) > 0:
		if !slices.Contains(held, "Alt") && (edits || slices.Contains(editingShortcuts, strings.ToLower(key.Value))) {
			p.free = []nature{natureText}
		}
	case slices.Contains(movingKeys, key.Value):
		p.free = []nature{naturePage, natureLink, natureText, natureChoice, natureButton}
	case slices.Contains(arrowKeys, key.Value):
		p.free = []nature{naturePage, natureLink, natureText, natureChoice}
	case edits || utf8.RuneCountInString(key.Value) == 1:
		p.free = []nature{natureText}
	}
	return p
}

func dragProposal(from, to control) proposal {
	return proposal{element: from.element, args: browser.Args{"input": "key"}, action: "Drag", detail: to.Target.String()}
}

func fillProposal(element browser.Element, action wire.ControlAction) proposal {
	p := proposal{element: element, args: browser.Args{"input": "fill"}, action: "Set", free: []nature{natureText, natureChoice}}
	values := slices.Clone(action.Values)
	if action.Value != nil {
		values = append(values, *action.Value)
	}
	switch action.Kind {
	case wire.SelectOne:
		p.args["options"] = values
	case wire.SetChecked:
		if p.args["checked"], values = valueOr(action.Checked, false), []string{"off"}; valueOr(action.Checked, false) {
			values = []string{"on"}
		}
	case wire.SetFiles:
		for _, path := range action.Paths {
			values = append(values, filepath.Base(path))
		}
	case wire.Clear:
		p.action = "Clear"
	default:
	}
	if action.Secret != "" {
		values = []string{"the secret " + action.Secret}
	}
	p.detail = strings.Join(values, ", ")
	return p
}

// superviseFill puts a fill before the owner if its control is no field, or one that sends by itself.
func (c *command) superviseFill(ctx context.Context, f *filling, try func()) {
	admit := f.admit
	defer func() { f.admit = admit }()
	f.err = c.supervised(ctx, func() error {
		var admitted browser.Element
		f.admit = func(k control) error {
			if err := admit(k); err != nil || admitted.Frame != nil && isSame(admitted, k.element) {
				return err
			}
			err := c.approve(ctx, fillProposal(k.element, f.field.Action))
			if err == nil {
				admitted = k.element
			}
			return err
		}
		try()
		return f.err
	})
}

// openerOnce keeps an approved fill from pressing its control again, as a widget
// does when no list appears. The control may be a button, and one press was approved.
func (c *command) openerOnce(part func() (browser.Element, error)) func() (browser.Element, error) {
	s := c.supervision
	if s == nil || !s.approved {
		return part
	}
	pressed := s.opener
	return func() (browser.Element, error) {
		element, err := part()
		if err == nil && pressed.Frame != nil && isSame(element, pressed) {
			return element, wire.Fail(wire.IntentActionMismatch, "the control was pressed once, as approved, and offered nothing to choose").
				WithRepair("look at the page: it may be a button, and may have acted")
		}
		if pressed.Frame == nil {
			s.opener = element
		}
		return element, err
	}
}
