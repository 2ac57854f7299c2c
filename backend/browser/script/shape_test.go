package script

import (
	"fmt"
	"go/types"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// shape is a JSON value's type. It is Shape in build/tools/signatures.ts.
type shape struct {
	Kind     string
	Optional bool
	// Values are the only strings that it may be.
	Values  []string
	Element *shape
	Fields  map[string]shape
}

// shapeOf is how encoding/json writes and reads a Go type.
func shapeOf(t types.Type, within ...types.Type) shape {
	if named, ok := types.Unalias(t).(*types.Named); slices.Contains(within, t) || ok && named.Obj().Name() == "RawMessage" {
		return shape{Kind: "any"}
	}
	within = append(within, t)
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return basicShape(t)
	case *types.Pointer:
		return shapeOf(t.Elem(), within...)
	case *types.Slice:
		return shape{Kind: "array", Element: new(shapeOf(t.Elem(), within...))}
	case *types.Map:
		return shape{Kind: "object", Element: new(shapeOf(t.Elem(), within...))}
	case *types.Struct:
		return shape{Kind: "object", Fields: fieldsOf(t, within)}
	default:
		return shape{Kind: "any"}
	}
}

func basicShape(t *types.Basic) shape {
	switch {
	case t.Info()&types.IsString != 0:
		return shape{Kind: "string"}
	case t.Info()&types.IsBoolean != 0:
		return shape{Kind: "boolean"}
	case t.Info()&types.IsNumeric != 0:
		return shape{Kind: "number"}
	default:
		return shape{Kind: "nothing", Optional: true}
	}
}

func fieldsOf(t *types.Struct, within []types.Type) map[string]shape {
	promoted, own := map[string]shape{}, map[string]shape{}
	for i := range t.NumFields() {
		field := t.Field(i)
		name, _, _ := strings.Cut(reflect.StructTag(t.Tag(i)).Get("json"), ",")
		switch {
		case name == "" && field.Embedded():
			maps.Copy(promoted, shapeOf(field.Type(), within...).Fields)
		case name == "" && field.Exported():
			own[field.Name()] = shapeOf(field.Type(), within...)
		case name != "-" && field.Exported():
			own[name] = shapeOf(field.Type(), within...)
		}
	}
	maps.Copy(promoted, own)
	return promoted
}

// argumentFaults are the ways in which what Go sends is not what the script takes.
// Go may send more of a struct than the script reads.
func argumentFaults(path string, sent, taken shape) (faults []string) {
	if sent.Kind == "nothing" && taken.Optional || sent.Kind == "any" || taken.Kind == "any" {
		return nil
	}
	if sent.Kind != taken.Kind {
		return []string{fmt.Sprintf("%s is sent as %s, and taken as %s", path, sent.Kind, taken.Kind)}
	}
	for _, value := range sent.Values {
		if taken.Values != nil && !slices.Contains(taken.Values, value) {
			faults = append(faults, fmt.Sprintf("%s is %q, which is not among %q", path, value, taken.Values))
		}
	}
	if sent.Element != nil && taken.Element != nil {
		return argumentFaults(path+"[]", *sent.Element, *taken.Element)
	}
	for name, field := range taken.Fields {
		if given, ok := sent.Fields[name]; ok {
			faults = append(faults, argumentFaults(path+"."+name, given, field)...)
		} else if !field.Optional {
			faults = append(faults, fmt.Sprintf("%s.%s is needed, and not sent", path, name))
		}
	}
	return faults
}

// resultFaults are the ways in which what the script returns is not what Go reads.
// Go's type may have more fields, which it fills in itself or from another method.
func resultFaults(path string, returned, read shape) (faults []string) {
	if read.Kind == "any" || returned.Kind == "any" || returned.Kind == "nothing" && path != "result" {
		return nil
	}
	if returned.Kind != read.Kind {
		return []string{fmt.Sprintf("%s is returned as %s, and read as %s", path, returned.Kind, read.Kind)}
	}
	if returned.Element != nil && read.Element != nil {
		return resultFaults(path+"[]", *returned.Element, *read.Element)
	}
	for name, field := range returned.Fields {
		if into, ok := read.field(name); ok {
			faults = append(faults, resultFaults(path+"."+name, field, into)...)
		} else {
			faults = append(faults, fmt.Sprintf("%s.%s is returned, and Go has no field for it", path, name))
		}
	}
	return faults
}

// field is where encoding/json would put a member, whatever its case.
func (s shape) field(name string) (shape, bool) {
	if s.Element != nil {
		return *s.Element, true
	}
	for own, field := range s.Fields {
		if strings.EqualFold(own, name) {
			return field, true
		}
	}
	return shape{}, false
}
