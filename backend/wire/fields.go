package wire

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// field is one JSON member of a struct, with what its tags say about it.
type field struct {
	name      string
	index     []int
	typ       reflect.Type
	doc       string
	omittable bool // left out of the JSON when empty
	rules
}

// rules are the contents of a check tag.
type rules struct {
	required bool
	address  bool // a web address, which may lack its scheme
	min, max *int
}

var fieldCache sync.Map // reflect.Type → []field

// fieldsOf lists a struct's JSON members in order, those of embedded structs included.
func fieldsOf(t reflect.Type) []field {
	if cached, ok := fieldCache.Load(t); ok {
		fields, _ := cached.([]field)
		return fields
	}
	var fields []field
	for _, member := range reflect.VisibleFields(t) {
		name, options, _ := strings.Cut(member.Tag.Get("json"), ",")
		if !member.IsExported() || name == "" || name == "-" {
			continue
		}
		fields = append(fields, field{
			name:      name,
			index:     member.Index,
			typ:       member.Type,
			doc:       member.Tag.Get("doc"),
			omittable: strings.Contains(options, "omit"),
			rules:     rulesOf(member),
		})
	}
	fieldCache.Store(t, fields)
	return fields
}

func rulesOf(member reflect.StructField) rules {
	var r rules
	if member.Type == reflect.TypeFor[Purpose]() {
		r.min, r.max = new(1), new(MaxPurposeBytes)
	}
	for rule := range strings.SplitSeq(member.Tag.Get("check"), ",") {
		name, text, _ := strings.Cut(rule, "=")
		bound, err := strconv.Atoi(text)
		switch {
		case name == "":
		case name == "required":
			r.required = true
		case name == "address":
			r.address = true
		case name == "min" && err == nil:
			r.min = &bound
		case name == "max" && err == nil:
			r.max = &bound
		default:
			panic("wire: bad check tag on " + member.Name)
		}
	}
	return r
}

func hasField(fields []field, name string) bool {
	return slices.ContainsFunc(fields, func(f field) bool { return f.name == name })
}

// enumOf returns the values of a string type with an Enum method, or nil.
func enumOf(t reflect.Type) []string {
	if t.Kind() != reflect.String {
		return nil
	}
	// A constant name lets the linker keep only the methods called Enum.
	method := reflect.Zero(t).MethodByName("Enum")
	if !method.IsValid() {
		return nil
	}
	var values []string
	for _, value := range method.Call(nil)[0].Seq2() {
		values = append(values, value.String())
	}
	return values
}
