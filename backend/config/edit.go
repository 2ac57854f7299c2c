package config

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"

	"bobby/backend/disk"
	"bobby/backend/tomledit"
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
	var err error
	for _, old := range before {
		if _, kept := findLeaf(after, old.key); kept {
			continue
		}
		// Only a named section, such as [nodes.a], can disappear.
		if text, err = tomledit.Delete(text, old.key[:len(old.key)-1]); err != nil {
			return nil, err
		}
	}
	for _, next := range after {
		old, existed := findLeaf(before, next.key)
		switch {
		case isEmpty(next.value) && (!existed || isEmpty(old)):
		case existed && reflect.DeepEqual(old.Interface(), next.value.Interface()):
		default:
			if text, err = tomledit.Set(text, next.key, next.value.Interface()); err != nil {
				return nil, err
			}
		}
	}
	return text, nil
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
