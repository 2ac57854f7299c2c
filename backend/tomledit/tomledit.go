// Package tomledit changes single values of a TOML file in place.
//
// Comments, layout, other keys, line endings and a byte-order mark are kept.
// Text that is not valid TOML, before or after the change, is an error.
package tomledit

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// ByteOrderMark is what some editors put at the start of a UTF-8 file.
const ByteOrderMark = "\uFEFF"

// Set gives a key a value, adding the key and its table if need be.
func Set(text []byte, k Key, value any) ([]byte, error) {
	return edit(text, func(d *document) error { return d.set(k, value) })
}

// Delete removes a key, or a table with all that is under it.
func Delete(text []byte, k Key) ([]byte, error) {
	return edit(text, func(d *document) error { return d.remove(k) })
}

func edit(text []byte, change func(*document) error) ([]byte, error) {
	body := bytes.TrimPrefix(text, []byte(ByteOrderMark))
	doc := &document{text: body, newline: "\n"}
	if bytes.Contains(body, []byte("\r\n")) {
		doc.newline = "\r\n"
	}
	for _, step := range []func(*document) error{(*document).validate, change, (*document).validate} {
		if err := step(doc); err != nil {
			return nil, err
		}
	}
	return slices.Concat(text[:len(text)-len(body)], doc.text), nil
}

// document is a TOML file that is changed in place.
type document struct {
	text    []byte
	newline string
}

func (d *document) validate() error {
	var tree map[string]any
	return toml.Unmarshal(d.text, &tree)
}

func (d *document) splice(s span, with string) {
	d.text = slices.Concat(d.text[:s.start], []byte(with), d.text[s.end:])
}

func (d *document) insertLines(at int, lines ...string) {
	if at > 0 && d.text[at-1] != '\n' {
		lines = slices.Insert(lines, 0, "")
	}
	d.splice(span{at, at}, strings.Join(lines, d.newline)+d.newline)
}

func (d *document) set(k Key, value any) error {
	entries := outline(d.text)
	for _, e := range entries {
		if !e.isHeader() && e.key.holds(k) {
			return d.replaceValue(e, k[len(e.key):], value)
		}
	}
	encoded, err := encode(value)
	if err != nil {
		return err
	}
	section := k[:len(k)-1]
	for _, e := range slices.Backward(entries) {
		if section.holds(e.key) && e.section.holds(section) {
			d.insertLines(e.lines.end, k[len(e.section):].String()+" = "+encoded)
			return nil
		}
	}
	lines := []string{"[" + section.String() + "]", k[len(section):].String() + " = " + encoded}
	if len(d.text) > 0 && !bytes.HasSuffix(d.text, []byte(d.newline+d.newline)) {
		lines = slices.Insert(lines, 0, "")
	}
	d.insertLines(len(d.text), lines...)
	return nil
}

func (d *document) remove(k Key) error {
	for _, e := range slices.Backward(outline(d.text)) {
		switch {
		case k.holds(e.key):
			d.splice(e.lines, "")
		case !e.isHeader() && e.key.holds(k):
			return d.replaceValue(e, k[len(e.key):], nil)
		}
	}
	return nil
}

// replaceValue sets an entry's value or, if inner is not empty, a member of its
// inline table. A nil value removes the member.
func (d *document) replaceValue(e entry, inner Key, value any) error {
	var holder map[string]any
	if err := toml.Unmarshal(append([]byte("v = "), d.text[e.value.start:e.value.end]...), &holder); err != nil {
		return err
	}
	if _, isTable := holder["v"].(map[string]any); !isTable && len(inner) > 0 {
		return fmt.Errorf("%s is not a table", e.key)
	}
	if items, isList := value.([]string); isList && len(inner) == 0 {
		if edited, err := d.editList(e.value, items); edited || err != nil {
			return err
		}
	}
	put(holder, Key{"v"}.With(inner...), value)
	encoded, err := encode(holder["v"])
	if err == nil {
		d.splice(e.value, encoded)
	}
	return err
}

func put(table map[string]any, k Key, value any) {
	switch {
	case len(k) > 1:
		inner, ok := table[k[0]].(map[string]any)
		if !ok {
			inner = map[string]any{}
			table[k[0]] = inner
		}
		put(inner, k[1:], value)
	case value == nil:
		delete(table, k[0])
	default:
		table[k[0]] = value
	}
}

// encode writes a value as TOML on one line, with text in double quotes where
// that needs no escapes, as people write it.
func encode(value any) (string, error) {
	switch value := value.(type) {
	case string:
		if quoted := fmt.Sprintf("%q", value); quoted == `"`+value+`"` {
			return quoted, nil
		}
	case []string:
		items := make([]string, len(value))
		for i, item := range value {
			var err error
			if items[i], err = encode(item); err != nil {
				return "", err
			}
		}
		return "[" + strings.Join(items, ", ") + "]", nil
	}
	var out strings.Builder
	err := toml.NewEncoder(&out).SetTablesInline(true).Encode(map[string]any{"v": value})
	return strings.TrimSpace(strings.TrimPrefix(out.String(), "v = ")), err
}
