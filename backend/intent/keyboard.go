package intent

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"bobby/backend/browser"
	"bobby/backend/browser/driver"
	"bobby/backend/resolve"
	"bobby/backend/wire"
)

func exactly(pick wire.Pick, action wire.ControlAction) *filling {
	return newFilling(wire.Fill{Aim: wire.Aim{Hints: pick.Element(), TimeoutMs: pick.TimeoutMs}, Value: action})
}

func (c *command) typeText(ctx context.Context, in *wire.TypeText) error {
	action := wire.ControlAction{Kind: wire.SetText, Value: in.Text, Secret: in.Secret, ClearFirst: in.ClearFirst}
	if in.Text == nil {
		action.Value = in.Value
	}
	pick := in.Pick
	if pick.Element().Empty() {
		focused, err := c.Page.Focused(ctx)
		if err != nil {
			return err
		}
		if pick.Target.Ref = focused.ShortRef(ctx); pick.Target.Ref == "" {
			return wire.Fail(wire.TargetNotFound, "no field has the focus").WithRepair("click the field first, or name it with intent_fill")
		}
	}
	f := exactly(pick, action)
	f.field.KeepFocus = true
	return c.fillAlone(ctx, f)
}

func (c *command) uploadFiles(ctx context.Context, in *wire.UploadFiles) error {
	return c.fillAlone(ctx, exactly(in.Pick, wire.ControlAction{Kind: wire.SetFiles, Paths: in.Paths}))
}

func (c *command) pressKey(ctx context.Context, in *wire.PressKey) error {
	key, err := parseKey(in.Key)
	if err != nil {
		return err
	}
	return c.supervised(ctx, func() error { return c.tryKey(ctx, in.Pick, key) })
}

func (c *command) tryKey(ctx context.Context, pick wire.Pick, key driver.Key) error {
	focused, err := c.focus(ctx, pick)
	if err != nil {
		return err
	}
	if err := c.admitKey(ctx, focused, key); err != nil {
		return err
	}
	before := c.Page.State()
	if err = focused.Frame.Press(ctx, key); errors.Is(err, browser.ErrStale) {
		err = nil // the key took the document away
	}
	return c.afterInput(ctx, before, false, err)
}

// focus gives the picked element the focus, or finds what has it.
func (c *command) focus(ctx context.Context, pick wire.Pick) (browser.Element, error) {
	if pick.Element().Empty() {
		return c.Page.Focused(ctx)
	}
	k, err := c.find(ctx, pickOf(pick, resolve.WantAny), func(k control) error {
		reach, err := browser.Ask[browser.Reach](ctx, k.element.Frame, "focus", k.element.Args())
		if err == nil {
			_, err = k.element.Frame.Spot(ctx, reach)
		}
		return err
	})
	return k.element, c.conclude(k, err)
}

// admitKey announces a key that activates a control, and refuses one that would copy a secret.
func (c *command) admitKey(ctx context.Context, focused browser.Element, key driver.Key) error {
	if focused.Ref != 0 && (key.Value == "Enter" || key.Value == " ") {
		id, err := activatedBy(ctx, focused, key.Value == "Enter")
		if err != nil {
			return err
		}
		return c.announce(ctx, false, id, keyProposal(focused, key))
	}
	if err := c.approve(ctx, keyProposal(focused, key)); err != nil || focused.Ref == 0 {
		return err
	}
	if len(key.Modifiers) == 0 || !slices.Contains([]string{"c", "x", "insert", "delete"}, strings.ToLower(key.Value)) {
		return nil
	}
	read, err := browser.Ask[extracted](ctx, focused.Frame, "extract", focused.Args("kind", wire.ExtractText))
	if err == nil && read.Sensitive {
		return errSensitive
	}
	return err
}

var (
	keyNames = []string{
		"Enter", "Tab", "Escape", "Backspace", "Delete", "Insert", "Home", "End", "PageUp", "PageDown",
		"ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Alt", "Control", "Meta", "Shift",
	}
	keyAliases = map[string]string{
		"space": " ", "return": "Enter", "esc": "Escape", "del": "Delete", "up": "ArrowUp", "down": "ArrowDown",
		"left": "ArrowLeft", "right": "ArrowRight", "ctrl": "Control", "cmd": "Meta", "command": "Meta", "option": "Alt",
		"\n": "Enter", "\r": "Enter", "\t": "Tab",
	}
	functionKey = regexp.MustCompile(`^[fF]([1-9]|1[0-2])$`)
)

// parseKey reads a key such as "Enter", "a" or "Control+Shift+Tab".
func parseKey(text string) (driver.Key, error) {
	// The last character is never a separator, so "+" and "Control++" work.
	split := strings.LastIndex(text[:len(text)-1], "+")
	var key driver.Key
	var known bool
	if key.Value, known = keyNamed(text[split+1:]); known && split >= 0 {
		for name := range strings.SplitSeq(text[:split], "+") {
			modifier, _ := keyNamed(name)
			known = known && slices.Contains([]string{"Alt", "Control", "Meta", "Shift"}, modifier)
			key.Modifiers = append(key.Modifiers, modifier)
		}
	}
	if !known {
		return key, wire.Fail(wire.InvalidRequest, "key is not one character or a known key name").
			WithRepair("use a name such as Enter, Escape, Tab, ArrowDown or Control+a; type_text types text")
	}
	return key, nil
}

func keyNamed(name string) (string, bool) {
	if alias, ok := keyAliases[strings.ToLower(name)]; ok {
		return alias, true
	}
	if i := slices.IndexFunc(keyNames, func(known string) bool { return strings.EqualFold(known, name) }); i >= 0 {
		return keyNames[i], true
	}
	if functionKey.MatchString(name) {
		return strings.ToUpper(name), true
	}
	// WebDriver reads the private-use characters as special keys, Enter among them.
	char, size := utf8.DecodeRuneInString(name)
	return name, size == len(name) && unicode.IsGraphic(char)
}
