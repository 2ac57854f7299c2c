package chromium

import (
	"runtime"
	"slices"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"bobby/backend/browser/driver"
	"bobby/backend/browser/internal/keyboard"
)

var modifierBits = map[string]int{"Alt": 1, "Control": 2, "Meta": 4, "Shift": 8}

// macCommands are the shortcuts that macOS, not the page, turns into edits.
var macCommands = map[string]string{"a": "selectAll", "c": "copy", "v": "paste", "x": "cut", "z": "undo"}

// keyEvents presses the modifiers and the key, and releases them in reverse.
func keyEvents(stroke driver.Key) ([]proto.InputDispatchKeyEvent, error) {
	keys, err := keyboard.Chord(stroke)
	if err != nil {
		return nil, err
	}
	var downs, ups []proto.InputDispatchKeyEvent
	held := 0
	for _, key := range keys {
		up := proto.InputDispatchKeyEvent{
			Type: proto.InputDispatchKeyEventTypeKeyUp, Modifiers: held,
			Key: key.Value, Code: key.Code, WindowsVirtualKeyCode: key.KeyCode,
		}
		held |= modifierBits[key.Value]
		down := up
		down.Type, down.Modifiers = proto.InputDispatchKeyEventTypeRawKeyDown, held
		if key.Shifted {
			down.Modifiers |= modifierBits["Shift"]
		}
		if key.Text != "" && held&^modifierBits["Shift"] == 0 {
			down.Type, down.Text, down.UnmodifiedText = proto.InputDispatchKeyEventTypeKeyDown, key.Text, key.Text
		}
		if command := macCommands[strings.ToLower(key.Value)]; command != "" && held == modifierBits["Meta"] && runtime.GOOS == "darwin" {
			down.Commands = []string{command}
		}
		downs, ups = append(downs, down), append(ups, up)
	}
	slices.Reverse(ups)
	return append(downs, ups...), nil
}
