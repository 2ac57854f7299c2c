package config

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

var kindNames = map[reflect.Kind]string{
	reflect.Struct: "a [section]",
	reflect.Map:    "a [section]",
	reflect.String: "text in quotes",
	reflect.Int:    "a whole number",
	reflect.Bool:   "true or false",
	reflect.Slice:  `a list of text, as in ["a", "b"]`,
}

// checkShape finds unknown keys and values of the wrong type.
func checkShape(at key, value any, want reflect.Type) []fault {
	if !fits(value, want.Kind()) {
		return []fault{{at, "must be " + kindNames[want.Kind()]}}
	}
	table, _ := value.(map[string]any)
	var faults []fault
	for _, name := range slices.Sorted(maps.Keys(table)) {
		if inner, known := memberType(want, name); known {
			faults = append(faults, checkShape(at.With(name), table[name], inner)...)
		} else {
			problem := fmt.Sprintf("unknown key; did you mean %s?", nearestKey(at, name, want))
			faults = append(faults, fault{at.With(name), problem})
		}
	}
	return faults
}

func fits(value any, kind reflect.Kind) bool {
	switch value := value.(type) {
	case map[string]any:
		return kind == reflect.Struct || kind == reflect.Map
	case []any:
		return kind == reflect.Slice && !slices.ContainsFunc(value, func(item any) bool { return !fits(item, reflect.String) })
	case int64:
		return kind == reflect.Int
	default:
		return reflect.ValueOf(value).Kind() == kind
	}
}

func memberType(table reflect.Type, name string) (reflect.Type, bool) {
	if table.Kind() == reflect.Map {
		return table.Elem(), true
	}
	for field := range table.Fields() {
		if field.Tag.Get("toml") == name {
			return field.Type, true
		}
	}
	return nil, false
}

// nearestKey is the closest key of the same section, unless the name is
// exactly that of a key in another.
func nearestKey(section key, name string, table reflect.Type) key {
	name = strings.ToLower(name)
	var nearest key
	best := -1
	for field := range table.Fields() {
		known := field.Tag.Get("toml")
		distance := editDistance(name, known)
		if strings.Contains(known, name) || strings.Contains(name, known) {
			distance = min(distance, 2)
		}
		if best < 0 || distance < best {
			nearest, best = section.With(known), distance
		}
	}
	for _, elsewhere := range leaves(Default()) {
		if best > 1 && elsewhere.key[len(elsewhere.key)-1] == name {
			return elsewhere.key
		}
	}
	return nearest
}

func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}

// leaf is one setting.
type leaf struct {
	key   key
	value reflect.Value
}

// leaves lists a configuration's settings in the order of their declaration.
func leaves(c Config) []leaf {
	var all []leaf
	var walk func(at key, value reflect.Value)
	walk = func(at key, value reflect.Value) {
		switch value.Kind() {
		case reflect.Struct:
			for field, inner := range value.Fields() {
				walk(at.With(field.Tag.Get("toml")), inner)
			}
		case reflect.Map:
			names := value.MapKeys()
			slices.SortFunc(names, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
			for _, name := range names {
				walk(at.With(name.String()), value.MapIndex(name))
			}
		default:
			all = append(all, leaf{at, value})
		}
	}
	walk(nil, reflect.ValueOf(c))
	return all
}
