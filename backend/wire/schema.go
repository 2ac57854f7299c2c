package wire

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
)

var timeType = reflect.TypeFor[time.Time]()

// Schemas turns Go types into JSON Schemas. The zero value writes each one out in place.
type Schemas struct {
	// RefPrefix, when set, makes each named struct and enum an entry of Defs,
	// referred to as RefPrefix + its name.
	RefPrefix string
	Defs      map[string]*jsonschema.Schema

	// brief leaves out bounds, descriptions and seldom-used fields.
	brief bool
}

// Of returns the schema of a type.
func (s *Schemas) Of(t reflect.Type) *jsonschema.Schema {
	if t.Kind() == reflect.Pointer {
		return s.Of(t.Elem())
	}
	named := t.Name() != "" && t != timeType && (t.Kind() == reflect.Struct || enumOf(t) != nil)
	if !named {
		return s.describe(t)
	}
	return s.define(t.Name(), func() *jsonschema.Schema { return s.describe(t) })
}

// define gives a schema a name, and returns a reference to it.
func (s *Schemas) define(name string, build func() *jsonschema.Schema) *jsonschema.Schema {
	if s.RefPrefix == "" {
		return build()
	}
	if s.Defs == nil {
		s.Defs = map[string]*jsonschema.Schema{}
	}
	if _, known := s.Defs[name]; !known {
		s.Defs[name] = nil // ends the recursion of a type that holds itself
		s.Defs[name] = build()
	}
	return &jsonschema.Schema{Ref: s.RefPrefix + name}
}

// selfDescribing is a type whose JSON is not that of its Go shape.
type selfDescribing interface {
	jsonSchema(s *Schemas) *jsonschema.Schema
}

func (s *Schemas) describe(t reflect.Type) *jsonschema.Schema {
	if custom, ok := reflect.TypeAssert[selfDescribing](reflect.Zero(t)); ok {
		return custom.jsonSchema(s)
	}
	switch t {
	case timeType:
		return &jsonschema.Schema{Type: "string", Format: "date-time"}
	case reflect.TypeFor[json.RawMessage]():
		return &jsonschema.Schema{Type: "object"}
	case reflect.TypeFor[[]byte]():
		return &jsonschema.Schema{Type: "string", ContentEncoding: "base64"}
	}
	switch t.Kind() {
	case reflect.Struct:
		return s.object(fieldsOf(t), t)
	case reflect.Slice, reflect.Array:
		return &jsonschema.Schema{Type: "array", Items: s.Of(t.Elem())}
	case reflect.Map:
		return &jsonschema.Schema{Type: "object", AdditionalProperties: s.Of(t.Elem())}
	case reflect.String:
		return stringSchema(enumOf(t)...)
	case reflect.Bool:
		return &jsonschema.Schema{Type: "boolean"}
	case reflect.Float32, reflect.Float64:
		return &jsonschema.Schema{Type: "number"}
	case reflect.Interface:
		return anyValue()
	default:
		return &jsonschema.Schema{Type: "integer"}
	}
}

func anyValue() *jsonschema.Schema { return &jsonschema.Schema{Description: "Any JSON value."} }

func stringSchema(values ...string) *jsonschema.Schema {
	schema := &jsonschema.Schema{Type: "string"}
	for _, value := range values {
		schema.Enum = append(schema.Enum, value)
	}
	return schema
}

func (s *Schemas) object(fields []field, owner reflect.Type) *jsonschema.Schema {
	schema := &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{}}
	for _, f := range fields {
		if s.brief && !inBrief(owner, f) {
			continue
		}
		schema.Properties[f.name] = s.property(owner, f)
		schema.PropertyOrder = append(schema.PropertyOrder, f.name)
		if f.required || !f.omittable {
			schema.Required = append(schema.Required, f.name)
		}
	}
	return schema
}

func (s *Schemas) property(owner reflect.Type, f field) *jsonschema.Schema {
	schema := s.Of(f.typ)
	if s.brief {
		return schema
	}
	switch schema.Type {
	case "string":
		schema.MinLength, schema.MaxLength = f.min, f.max
	case "array":
		schema.MinItems, schema.MaxItems = f.min, f.max
	case "integer":
		schema.Minimum, schema.Maximum = asFloat(f.min), asFloat(f.max)
	}
	// Raw JSON is an object in a request, and whatever came back in evidence.
	if f.typ == reflect.TypeFor[json.RawMessage]() && owner.Implements(reflect.TypeFor[Evidence]()) {
		schema = anyValue()
	}
	if f.typ.Kind() == reflect.Pointer && !f.omittable && !f.required {
		schema = &jsonschema.Schema{AnyOf: []*jsonschema.Schema{schema, {Type: "null"}}}
	}
	if f.doc != "" {
		schema.Description = f.doc
	}
	return schema
}

func asFloat(n *int) *float64 {
	if n == nil {
		return nil
	}
	return new(float64(*n))
}

// tagged adds a required "kind" of one value to an object's schema.
func tagged(kind string, object *jsonschema.Schema) *jsonschema.Schema {
	object.Properties["kind"] = stringSchema(kind)
	object.PropertyOrder = slices.Insert(object.PropertyOrder, 0, "kind")
	object.Required = slices.Insert(object.Required, 0, "kind")
	return object
}

func (EvidenceList) jsonSchema(s *Schemas) *jsonschema.Schema {
	item := s.define("Evidence", func() *jsonschema.Schema {
		union := &jsonschema.Schema{}
		for _, kind := range slices.Sorted(maps.Keys(evidenceTypes)) {
			t := evidenceTypes[kind]
			union.OneOf = append(union.OneOf, s.define(t.Name()+"Evidence", func() *jsonschema.Schema {
				return tagged(kind, s.describe(t))
			}))
		}
		return union
	})
	return &jsonschema.Schema{Type: "array", Items: item}
}

// An envelope's command is a union, first by family and then by kind.
func (EnvelopeCommand) jsonSchema(s *Schemas) *jsonschema.Schema {
	holding := func(kind string, input *jsonschema.Schema) *jsonschema.Schema {
		return tagged(kind, &jsonschema.Schema{
			Type: "object", Properties: map[string]*jsonschema.Schema{"input": input},
			PropertyOrder: []string{"input"}, Required: []string{"input"},
		})
	}
	if s.RefPrefix == "" { // written out, the union would repeat every tool
		t := reflect.TypeFor[EnvelopeCommand]()
		return s.object(fieldsOf(t), t)
	}
	family := func(family Family, name string) *jsonschema.Schema {
		return holding(string(family), s.define(name, func() *jsonschema.Schema {
			union := &jsonschema.Schema{}
			for _, t := range registry {
				if t.Family == family {
					union.OneOf = append(union.OneOf, holding(t.Kind, s.Of(t.Input)))
				}
			}
			return union
		}))
	}
	return &jsonschema.Schema{OneOf: []*jsonschema.Schema{family(FamilyIntent, "IntentCommand"), family(FamilyPrimitive, "PrimitiveCommand")}}
}

func (o ObservedAt) jsonSchema(s *Schemas) *jsonschema.Schema {
	t := reflect.TypeOf(o)
	return &jsonschema.Schema{OneOf: []*jsonschema.Schema{stringSchema("persisted"), s.object(fieldsOf(t), t)}}
}
