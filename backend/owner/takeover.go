package owner

import (
	"context"
	"slices"
	"sync"
	"unicode/utf8"

	"bobby/backend/browser"
	"bobby/backend/browser/driver"
	"bobby/backend/wire"
)

// presenceMs is how long one call of WindowOpen counts.
const presenceMs = 600_000

// keyboard is what the owner has typed since they last left a field. It is one, as the owner is.
type keyboard struct {
	mu        sync.Mutex
	sessionID string
	run       []rune
	// field is where the run went, so that the field itself can be read and masked.
	field *browser.Frame
}

// WindowOpen serves wire.OpWindowOpen.
func (o *Owner) WindowOpen(ctx context.Context, _ wire.None) (wire.None, error) {
	o.rt.WindowIsOpen(ctx, presenceMs)
	return wire.None{}, nil
}

// TakeOver serves wire.OpTakeOver.
func (o *Owner) TakeOver(ctx context.Context, which wire.SessionID) (wire.None, error) {
	return wire.None{}, o.rt.TakeOver(ctx, which.SessionID)
}

// TakeOverView serves wire.OpTakeOverView.
func (o *Owner) TakeOverView(ctx context.Context, which wire.SessionID) (wire.OwnerView, error) {
	page, err := o.rt.OwnersPage(which.SessionID)
	if err != nil {
		return wire.OwnerView{}, err
	}
	return page.OwnerView(ctx)
}

// HandBack serves wire.OpHandBack.
func (o *Owner) HandBack(ctx context.Context, which wire.SessionID) (wire.None, error) {
	o.keyboard.mu.Lock()
	defer o.keyboard.mu.Unlock()
	o.concealTyped(ctx)
	o.rt.HandBack(ctx, which.SessionID)
	return wire.None{}, nil
}

// TakeOverInput serves wire.OpTakeOverInput.
func (o *Owner) TakeOverInput(ctx context.Context, input wire.OwnerInput) (wire.None, error) {
	o.keyboard.mu.Lock()
	defer o.keyboard.mu.Unlock()
	if input.SessionID != o.keyboard.sessionID {
		o.concealTyped(ctx)
		o.keyboard.sessionID = input.SessionID
	}
	for _, gesture := range input.Gestures {
		page, err := o.rt.OwnersPage(input.SessionID)
		if err != nil {
			return wire.None{}, err
		}
		// Input that opens a dialog, leaves the document or closes the tab has arrived.
		if err = o.perform(ctx, page, gesture); err != nil && !wire.HasCode(err, wire.DialogOpen, wire.BrowserCommandFailed) {
			return wire.None{}, err
		}
	}
	return wire.None{}, nil
}

var pointerActions = map[wire.GestureKind]driver.PointerAction{
	wire.GestureMove: driver.Move, wire.GestureDown: driver.Down, wire.GestureUp: driver.Up, wire.GestureWheel: driver.Wheel,
}

func (o *Owner) perform(ctx context.Context, page *browser.Page, g wire.Gesture) error {
	switch g.Kind {
	case wire.GestureKey, wire.GesturePaste:
		return o.write(ctx, page, g)
	case wire.GestureAccept, wire.GestureDismiss:
		o.rt.ConcealOwnersText(o.keyboard.sessionID, g.Text, false)
		_, err := page.AnswerDialog(ctx, wire.AnswerDialog{Action: wire.DialogAction(g.Kind), Text: g.Text})
		page.Disarm() // the dialog may have gone, and the answer must not wait for the next
		return err
	case wire.GestureDown:
		o.concealTyped(ctx)
	default:
	}
	_, spot, err := page.ElementAt(ctx, driver.Point{X: float64(g.X), Y: float64(g.Y)})
	if err != nil {
		return err
	}
	step := driver.PointerStep{
		Action: pointerActions[g.Kind], At: spot, Button: string(g.Button), Count: g.Count,
		Delta: driver.Point{X: float64(g.DeltaX), Y: float64(g.DeltaY)},
	}
	if step.Action == driver.Down && g.Count <= 1 {
		return page.Pointer(ctx, driver.PointerStep{Action: driver.Move, At: spot}, step)
	}
	return page.Pointer(ctx, step)
}

func (o *Owner) write(ctx context.Context, page *browser.Page, g wire.Gesture) error {
	focused, err := page.Focused(ctx)
	if err != nil {
		return err
	}
	k := &o.keyboard
	shortcut := slices.ContainsFunc(g.Modifiers, func(modifier string) bool { return modifier != "Shift" })
	switch {
	case g.Kind == wire.GesturePaste || utf8.RuneCountInString(g.Text) == 1 && !shortcut:
		k.run, k.field = append(k.run, []rune(g.Text)...), focused.Frame
	case g.Text == "Backspace":
		k.run, k.field = k.run[:max(0, len(k.run)-1)], focused.Frame
	case g.Text == "Enter" || g.Text == "Tab":
		o.concealTyped(ctx)
	}
	if g.Kind == wire.GesturePaste {
		return focused.Frame.InsertText(ctx, g.Text)
	}
	return focused.Frame.Press(ctx, driver.Key{Value: g.Text, Modifiers: g.Modifiers})
}

// concealTyped comes before whatever may send or leave the field. It takes both the
// field's value, which may have been edited, and the keys, since the field may have gone.
func (o *Owner) concealTyped(ctx context.Context) {
	k := &o.keyboard
	if k.field == nil {
		return
	}
	field, _ := browser.Ask[struct {
		Value  string
		Secret bool
	}](ctx, k.field, "concealFocused", nil)
	o.rt.ConcealOwnersText(k.sessionID, field.Value, field.Secret)
	o.rt.ConcealOwnersText(k.sessionID, string(k.run), false)
	k.run, k.field = nil, nil
}
