package config

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"bobby/backend/disk"
)

// Edit applies change to the file's configuration and writes only the keys
// that differ. If the result would not be valid, the file is left alone.
func Edit(path string, change func(*Config)) (Config, error) {
	text, err := readFile(path)
	if err != nil {
		return Config{}, err
	}
	before, err := parse(path, text)
	if err != nil {
		return Config{}, err
	}
	// Parsed again so that the two share no map or list.
	after, err := parse(path, text)
	if err != nil {
		return Config{}, err
	}
	change(&after)
	if faults := after.check(); len(faults) > 0 {
		return Config{}, &Error{File: path, Key: faults[0].key.String(), Problem: faults[0].problem}
	}
	edited, err := rewrite(text, leaves(before), leaves(after))
	if err != nil {
		return Config{}, fmt.Errorf("cannot edit %s: %w", path, err)
	}
	if after, err = parse(path, edited); err != nil || bytes.Equal(edited, text) {
		return after, err
	}
	return after, disk.WriteFile(path, edited)
}

func rewrite(text []byte, before, after []leaf) ([]byte, error) {
	body, marked := bytes.CutPrefix(text, []byte(byteOrderMark))
	doc := document{text: body, newline: "\n"}
	if bytes.Contains(body, []byte("\r\n")) {
		doc.newline = "\r\n"
	}
	var err error
	for _, old := range before {
		if _, kept := findLeaf(after, old.key); !kept {
			// Only a named section, such as [nodes.a], can disappear.
			err = errors.Join(err, doc.remove(old.key[:len(old.key)-1]))
		}
	}
	for _, next := range after {
		old, existed := findLeaf(before, next.key)
		switch {
		case isEmpty(next.value) && (!existed || isEmpty(old)):
		case existed && reflect.DeepEqual(old.Interface(), next.value.Interface()):
		default:
			err = errors.Join(err, doc.set(next.key, next.value.Interface()))
		}
	}
	if marked {
		doc.text = append([]byte(byteOrderMark), doc.text...)
	}
	return doc.text, err
}

func findLeaf(all []leaf, k key) (reflect.Value, bool) {
	if i := slices.IndexFunc(all, func(l leaf) bool { return slices.Equal(l.key, k) }); i >= 0 {
		return all[i].value, true
	}
	return reflect.Value{}, false
}

func isEmpty(value reflect.Value) bool {
	return value.IsZero() || (value.Kind() == reflect.Slice && value.Len() == 0)
}

// document is a TOML file that is changed in place.
type document struct {
	text    []byte
	newline string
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

func (d *document) set(k key, value any) error {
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
	if len(d.text) > 0 {
		lines = slices.Insert(lines, 0, "")
	}
	d.insertLines(len(d.text), lines...)
	return nil
}

func (d *document) remove(section key) error {
	for _, e := range slices.Backward(outline(d.text)) {
		switch {
		case section.holds(e.key):
			d.splice(e.lines, "")
		case !e.isHeader() && e.key.holds(section):
			return d.replaceValue(e, section[len(e.key):], nil)
		}
	}
	return nil
}

// replaceValue sets an entry's value or, if inner is not empty, a member of its
// inline table. A nil value removes the member.
func (d *document) replaceValue(e entry, inner key, value any) error {
	var holder map[string]any
	if err := toml.Unmarshal(append([]byte("v = "), d.text[e.value.start:e.value.end]...), &holder); err != nil {
		return err
	}
	put(holder, key{"v"}.with(inner...), value)
	encoded, err := encode(holder["v"])
	if err == nil {
		d.splice(e.value, encoded)
	}
	return err
}

func put(table map[string]any, k key, value any) {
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
