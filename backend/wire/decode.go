package wire

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"
)

// The limits on any request.
const (
	MaxBodyBytes = 4 << 20
	MaxJSONDepth = 64
)

// maxExactInteger is the largest whole number that every JSON parser keeps.
const maxExactInteger = 1<<53 - 1

// Invalid is the failure for a bad field. The problem must not repeat its value.
// In a Validate method, name is relative to the receiver, and "" is the receiver.
func Invalid(name, problem string, args ...any) *Failure {
	return Fail(InvalidRequest, "%s %s", name, fmt.Sprintf(problem, args...)).WithRepair("mend that field and call again")
}

// Decode reads a JSON object into the struct that into points to. It refuses
// unknown fields, and applies check tags, enums and Validate methods throughout.
// No data stands for an empty object, and null for an absent field. A value of
// the wrong type is taken if its meaning is plain.
func Decode(data []byte, into any) error {
	return decodeDocument(data, "", reflect.ValueOf(into).Elem())
}

// decodeDocument shares the members of one object among several structs.
func decodeDocument(data []byte, path string, into ...reflect.Value) error {
	subject := cmp.Or(path, "the request")
	switch data = bytes.TrimSpace(data); {
	case len(data) == 0 || string(data) == "null":
		data = []byte("{}")
	case len(data) > MaxBodyBytes:
		return Fail(ResourceExhausted, "%s is over %d bytes", subject, MaxBodyBytes).WithRepair("send less in one call")
	case !utf8.Valid(data):
		return Invalid(subject, "is not UTF-8")
	case depthOf(data) > MaxJSONDepth:
		return Invalid(subject, "nests deeper than %d levels", MaxJSONDepth)
	case !json.Valid(data):
		return Invalid(subject, "is not valid JSON")
	}
	if err := decodeObject(plainMeaning(data, path, into[0].Type()), path, into...); err != nil {
		return err
	}
	for _, v := range into {
		if err := runValidate(v, path); err != nil {
			return err
		}
	}
	return nil
}

func depthOf(data []byte) int {
	depth, deepest, quoted := 0, 0, false
	for i := 0; i < len(data); i++ {
		switch c := data[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '{' || c == '[':
			depth++
			deepest = max(deepest, depth)
		case c == '}' || c == ']':
			depth--
		}
	}
	return deepest
}

func decodeObject(data []byte, path string, into ...reflect.Value) error {
	var members map[string]json.RawMessage
	if data[0] != '{' || json.Unmarshal(data, &members) != nil {
		return Invalid(cmp.Or(path, "the request"), "must be an object")
	}
	if err := refuseUnknown(members, path, into); err != nil {
		return err
	}
	for _, v := range into {
		for _, f := range fieldsOf(v.Type()) {
			raw, present := members[f.name]
			blank := string(raw) == `""` && f.typ.Kind() == reflect.String && !f.required
			if present && !blank && string(raw) != "null" {
				if err := decodeValue(raw, join(path, f.name), v.FieldByIndex(f.index), f.rules); err != nil {
					return err
				}
			} else if f.required {
				return Invalid(join(path, f.name), "is required")
			}
		}
	}
	return nil
}

func refuseUnknown(members map[string]json.RawMessage, path string, into []reflect.Value) error {
	var known []string
	for _, v := range into {
		for _, f := range fieldsOf(v.Type()) {
			if !slices.Contains(known, f.name) {
				known = append(known, f.name)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(members)) {
		if !slices.Contains(known, name) {
			return Invalid(join(path, fmt.Sprintf("%.64s", name)), "is not a known field").
				WithRepair("use only: %s", cmp.Or(strings.Join(known, ", "), "an empty object"))
		}
	}
	return nil
}

func decodeValue(data []byte, path string, v reflect.Value, r rules) error {
	if v.Kind() == reflect.Pointer {
		v.Set(reflect.New(v.Type().Elem()))
		return decodeValue(data, path, v.Elem(), r)
	}
	if err := decodeKind(plainMeaning(data, path, v.Type()), path, v, r); err != nil {
		return err
	}
	return runValidate(v, path)
}

func decodeKind(data []byte, path string, v reflect.Value, r rules) error {
	_, custom := reflect.TypeAssert[json.Unmarshaler](v.Addr())
	switch {
	case custom:
	case v.Kind() == reflect.Struct:
		return decodeObject(data, path, v)
	case v.Kind() == reflect.Slice && v.Type().Elem().Kind() != reflect.Uint8:
		return decodeList(data, path, v, r)
	case v.Kind() == reflect.String:
		return decodeString(data, path, v, r)
	case v.CanInt(), v.CanUint():
		return decodeInteger(data, path, v, r)
	}
	if json.Unmarshal(data, v.Addr().Interface()) != nil {
		return Invalid(path, "must be %s", describeType(v.Type()))
	}
	return nil
}

func describeType(t reflect.Type) string {
	switch {
	case t == timeType:
		return "an RFC 3339 time, such as 2030-01-02T15:04:05Z"
	case t.Kind() == reflect.Bool:
		return "true or false"
	case t.Kind() == reflect.Float64:
		return "a number"
	case t.Kind() == reflect.Map:
		return "an object"
	default:
		return "a valid " + t.Name()
	}
}

func decodeList(data []byte, path string, v reflect.Value, r rules) error {
	var items []json.RawMessage
	if data[0] != '[' || json.Unmarshal(data, &items) != nil {
		return Invalid(path, "must be a list")
	}
	if err := r.bound(path, int64(len(items)), "must have", " items"); err != nil {
		return err
	}
	v.Set(reflect.MakeSlice(v.Type(), len(items), len(items)))
	for i, item := range items {
		if err := decodeValue(item, fmt.Sprintf("%s[%d]", path, i), v.Index(i), rules{}); err != nil {
			return err
		}
	}
	return nil
}

func decodeString(data []byte, path string, v reflect.Value, r rules) error {
	var text string
	if data[0] != '"' || json.Unmarshal(data, &text) != nil {
		return Invalid(path, "must be a string")
	}
	if values := enumOf(v.Type()); values != nil && !slices.Contains(values, text) {
		return Invalid(path, "must be one of %s", strings.Join(values, ", "))
	}
	if r.address {
		text = withScheme(text)
	}
	v.SetString(text)
	return r.bound(path, int64(len(text)), "must have", " bytes")
}

// decodeInteger takes 5000.0 and 5e3 too, which are the same JSON number as 5000.
func decodeInteger(data []byte, path string, v reflect.Value, r rules) error {
	var number float64
	if string(data) == "null" || json.Unmarshal(data, &number) != nil || number != math.Trunc(number) {
		return Invalid(path, "must be a whole number")
	}
	if math.Abs(number) > maxExactInteger || v.CanUint() && number < 0 {
		return Invalid(path, "is out of range")
	}
	v.Set(reflect.ValueOf(number).Convert(v.Type()))
	return r.bound(path, int64(number), "must be", "")
}

func (r rules) bound(path string, size int64, verb, unit string) error {
	switch {
	case r.min != nil && *r.min == 1 && size == 0 && unit != "":
		return Invalid(path, "must not be empty")
	case r.min != nil && size < int64(*r.min):
		return Invalid(path, "%s at least %d%s", verb, *r.min, unit)
	case r.max != nil && size > int64(*r.max):
		return Invalid(path, "%s at most %d%s", verb, *r.max, unit)
	default:
		return nil
	}
}

// runValidate calls a value's Validate method, and puts the path before the field it names.
func runValidate(v reflect.Value, path string) error {
	validator, ok := reflect.TypeAssert[interface{ Validate() error }](v.Addr())
	if !ok {
		return nil
	}
	found := FailureOf(validator.Validate())
	if found == nil {
		return nil
	}
	failure := *found
	if strings.HasPrefix(failure.Message, " ") {
		failure.Message = cmp.Or(path, "the request") + failure.Message
	} else {
		failure.Message = join(path, failure.Message)
	}
	return &failure
}

func join(path, name string) string {
	if path == "" {
		return name
	}
	return path + "." + name
}
