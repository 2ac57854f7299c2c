package primitive

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"bobby/backend/browser/driver"
	"bobby/backend/wire"
)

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
