package firefox

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"unicode/utf8"

	"bobby/backend/browser/driver"
	"bobby/backend/browser/internal/keyboard"
)

var buttons = map[string]int{"middle": 1, "right": 2}

// perform sends the actions of one device to a frame. A frame that goes away
// because of them has handled them.
func (p *page) perform(ctx context.Context, id driver.FrameID, device string, actions []object) error {
	if len(actions) == 0 {
		return nil
	}
	if _, err := p.frame(id); err != nil {
		return err
	}
	err := p.focused(ctx, true, func() error {
		return p.call(ctx, id, "input.performActions", object{"actions": []object{{"type": device, "id": device, "actions": actions}}}, nil)
	})
	if errors.Is(err, driver.ErrStale) {
		return nil
	}
	return err
}

// Pointer addresses each step to its own frame: Firefox passes none on to another site's.
func (p *page) Pointer(ctx context.Context, steps ...driver.PointerStep) error {
	var batch []object
	var last driver.PointerStep
	flush := func() error {
		defer func() { batch = nil }()
		return p.perform(ctx, cmp.Or(last.At.Frame, p.Main()), device(last), batch)
	}
	for _, step := range steps {
		drops := p.endsDrag(step)
		if drops || step.At.Frame != last.At.Frame || device(step) != device(last) {
			if err := flush(); err != nil {
				return err
			}
		}
		if at := step.At; drops {
			if _, err := p.invoke(ctx, cmp.Or(at.Frame, p.Main()), dropFunction, number(at.InFrame.X), number(at.InFrame.Y)); err != nil {
				return err
			}
		}
		batch, last = append(batch, pointerActions(step)...), step
	}
	return flush()
}

// endsDrag reports a release that follows a move with the button down.
func (p *page) endsDrag(step driver.PointerStep) bool {
	p.browser.mu.Lock()
	defer p.browser.mu.Unlock()
	ends := step.Action == driver.Up && p.dragging
	p.pressed = step.Action == driver.Down || p.pressed && step.Action != driver.Up
	p.dragging = p.pressed && step.Action == driver.Move
	return ends
}

func device(step driver.PointerStep) string {
	if step.Action == driver.Wheel {
		return "wheel"
	}
	return "pointer"
}

func pointerActions(step driver.PointerStep) []object {
	at := step.At.InFrame
	move := object{"type": "pointerMove", "x": at.X, "y": at.Y}
	switch step.Action {
	case driver.Down:
		press := object{"type": "pointerDown", "button": buttons[step.Button]}
		if step.Count > 1 {
			return []object{press} // Firefox counts clicks itself, until the next move
		}
		return []object{move, press}
	case driver.Up:
		return []object{{"type": "pointerUp", "button": buttons[step.Button]}}
	case driver.Wheel:
		return []object{{
			"type": "scroll", "x": math.Round(at.X), "y": math.Round(at.Y),
			"deltaX": math.Round(step.Delta.X), "deltaY": math.Round(step.Delta.Y),
		}}
	default:
		return []object{move}
	}
}

func (p *page) Press(ctx context.Context, id driver.FrameID, strokes ...driver.Key) error {
	chords := make([][]keyboard.Key, len(strokes))
	for i, stroke := range strokes {
		var err error
		if chords[i], err = keyboard.Chord(stroke); err != nil {
			return err
		}
	}
	var actions []object
	for _, chord := range chords {
		last := chord[len(chord)-1]
		if !readAsNamedKey(last.Text) {
			actions = append(actions, keyActions(chord)...)
			continue
		}
		if err := p.perform(ctx, id, "key", actions); err != nil {
			return err
		}
		if err := p.InsertText(ctx, id, last.Text); err != nil {
			return err
		}
		actions = nil
	}
	return p.perform(ctx, id, "key", actions)
}

// readAsNamedKey reports a character that WebDriver takes for Backspace, Enter and the like.
func readAsNamedKey(text string) bool {
	char, _ := utf8.DecodeRuneInString(text)
	return char >= 0xE000 && char <= 0xE05D
}

func keyActions(chord []keyboard.Key) []object {
	var downs, ups []object
	for _, key := range chord {
		name := key.Value
		if key.WebDriver != 0 {
			name = string(key.WebDriver)
		}
		downs, ups = append(downs, object{"type": "keyDown", "value": name}), append(ups, object{"type": "keyUp", "value": name})
	}
	slices.Reverse(ups)
	return append(downs, ups...)
}

// insertFunction fires a trusted input event, at a thousandth of the cost of a
// key for each character. Firefox fires no beforeinput for it, which rich
// editors rely on, so they get one from here.
const insertFunction = `text => {
	let focused = document.activeElement;
	while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
	const before = {inputType: "insertText", data: text, bubbles: true, cancelable: true, composed: true};
	if (text && focused?.isContentEditable && !focused.dispatchEvent(new InputEvent("beforeinput", before))) return;
	document.execCommand(text ? "insertText" : "delete", false, text);
}`

func (p *page) InsertText(ctx context.Context, id driver.FrameID, content string, then ...driver.Key) error {
	err := p.focused(ctx, true, func() error {
		_, err := p.invoke(ctx, id, insertFunction, text(content))
		return err
	})
	if err != nil || len(then) == 0 {
		return err
	}
	return p.Press(ctx, id, then...)
}
