// Package keyboard describes the keys of a US keyboard, for every engine.
package keyboard

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"bobby/backend/browser/driver"
	"bobby/backend/wire"
)

// Key is what a page learns of one key.
type Key struct {
	Value   string // KeyboardEvent.key
	Code    string // KeyboardEvent.code; empty for a character that the keyboard lacks
	KeyCode int
	Text    string // what it types, if anything
	Shifted bool   // a person would hold Shift for it
	// WebDriver is the character by which WebDriver knows a named key.
	WebDriver rune
}

var named = map[string]Key{
	"Backspace":  {KeyCode: 8, WebDriver: 0xE003},
	"Tab":        {KeyCode: 9, WebDriver: 0xE004},
	"Enter":      {KeyCode: 13, WebDriver: 0xE006, Text: "\r"},
	"Shift":      {KeyCode: 16, WebDriver: 0xE008, Code: "ShiftLeft"},
	"Control":    {KeyCode: 17, WebDriver: 0xE009, Code: "ControlLeft"},
	"Alt":        {KeyCode: 18, WebDriver: 0xE00A, Code: "AltLeft"},
	"Pause":      {KeyCode: 19, WebDriver: 0xE00B},
	"Escape":     {KeyCode: 27, WebDriver: 0xE00C},
	"PageUp":     {KeyCode: 33, WebDriver: 0xE00E},
	"PageDown":   {KeyCode: 34, WebDriver: 0xE00F},
	"End":        {KeyCode: 35, WebDriver: 0xE010},
	"Home":       {KeyCode: 36, WebDriver: 0xE011},
	"ArrowLeft":  {KeyCode: 37, WebDriver: 0xE012},
	"ArrowUp":    {KeyCode: 38, WebDriver: 0xE013},
	"ArrowRight": {KeyCode: 39, WebDriver: 0xE014},
	"ArrowDown":  {KeyCode: 40, WebDriver: 0xE015},
	"Insert":     {KeyCode: 45, WebDriver: 0xE016},
	"Delete":     {KeyCode: 46, WebDriver: 0xE017},
	"Meta":       {KeyCode: 91, WebDriver: 0xE03D, Code: "MetaLeft"},
}

var aliases = map[string]string{"\n": "Enter", "\r": "Enter", "\t": "Tab", "Space": " "}

// punctuation gives each key's plain and shifted character.
var punctuation = map[string]Key{
	"  ": {Code: "Space", KeyCode: 32}, ";:": {Code: "Semicolon", KeyCode: 186}, "=+": {Code: "Equal", KeyCode: 187},
	",<": {Code: "Comma", KeyCode: 188}, "-_": {Code: "Minus", KeyCode: 189}, ".>": {Code: "Period", KeyCode: 190},
	"/?": {Code: "Slash", KeyCode: 191}, "`~": {Code: "Backquote", KeyCode: 192}, "[{": {Code: "BracketLeft", KeyCode: 219},
	`\|`: {Code: "Backslash", KeyCode: 220}, "]}": {Code: "BracketRight", KeyCode: 221}, `'"`: {Code: "Quote", KeyCode: 222},
}

const shiftedDigits = ")!@#$%^&*("

// Chord returns the keys to hold down for a stroke, modifiers first.
func Chord(stroke driver.Key) ([]Key, error) {
	value := stroke.Value
	if len(value) == 1 && slices.Contains(stroke.Modifiers, "Shift") {
		value = strings.ToUpper(value)
	}
	var keys []Key
	for _, name := range append(slices.Clone(stroke.Modifiers), value) {
		key, ok := lookup(name)
		if !ok {
			return nil, wire.Fail(wire.InvalidRequest, "key is not a key that bobby knows").
				WithRepair("give one character, or a KeyboardEvent.key name such as Enter, Tab, Escape or ArrowDown")
		}
		keys = append(keys, key)
	}
	return keys, nil
}

func lookup(value string) (Key, bool) {
	if alias, ok := aliases[value]; ok {
		value = alias
	}
	if key, ok := named[value]; ok {
		key.Value, key.Code = value, cmp.Or(key.Code, value)
		return key, true
	}
	if utf8.RuneCountInString(value) == 1 {
		char, _ := utf8.DecodeRuneInString(value)
		key := position(char)
		key.Value, key.Text = value, value
		return key, true
	}
	if n, err := strconv.Atoi(strings.TrimPrefix(value, "F")); err == nil && value[0] == 'F' && n >= 1 && n <= 12 {
		return Key{Value: value, Code: value, KeyCode: 111 + n, WebDriver: 0xE030 + rune(n)}, true
	}
	return Key{}, false
}

// position finds the key that types a character.
func position(char rune) Key {
	upper := unicode.ToUpper(char)
	switch digit := strings.IndexRune(shiftedDigits, char); {
	case char > unicode.MaxASCII:
		return Key{}
	case unicode.IsLetter(char):
		return Key{Code: "Key" + string(upper), KeyCode: int(upper), Shifted: char == upper}
	case unicode.IsDigit(char):
		return Key{Code: "Digit" + string(char), KeyCode: int(char)}
	case digit >= 0:
		return Key{Code: "Digit" + strconv.Itoa(digit), KeyCode: '0' + digit, Shifted: true}
	}
	for pair, key := range punctuation {
		if i := strings.IndexRune(pair, char); i >= 0 {
			key.Shifted = i == 1
			return key
		}
	}
	return Key{}
}
