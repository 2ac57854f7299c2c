package wire

import (
	"maps"
	"reflect"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"
)

// InputSchema describes every argument of the tool, with no references.
func (t *Tool) InputSchema() *jsonschema.Schema {
	return t.schema(&Schemas{})
}

// BriefSchema describes the everyday arguments, for a listing that a model pays
// for on every turn. It forbids nothing that InputSchema allows.
func (t *Tool) BriefSchema() *jsonschema.Schema {
	return t.schema(&Schemas{brief: true})
}

func (t *Tool) schema(s *Schemas) *jsonschema.Schema {
	own := fieldsOf(t.Input)
	var fields []field
	for _, f := range fieldsOf(reflect.TypeFor[Address]()) {
		// A key is advertised briefly only where it guards a submit.
		seldom := s.brief && f.name == "idempotencyKey" && t.Class != Boundary
		if t.OnPage && !seldom && !hasField(own, f.name) {
			fields = append(fields, f)
		}
	}
	schema := s.object(append(fields, own...), t.Input)
	fillEmptyObjects("", schema)
	return schema
}

// openObjects are the objects that take any member, with some that they often have.
// The one with no name is the input of a tool with no arguments, which still accepts an Address.
var openObjects = map[string][]string{
	"": {"workflowId"}, "args": {"purpose", "url"}, "input": {"purpose", "url"}, "schema": {"title", "description"},
}

// fillEmptyObjects leaves no object without properties, since Gemini refuses a whole tool list for one.
func fillEmptyObjects(name string, schema *jsonschema.Schema) {
	if schema.Items != nil {
		fillEmptyObjects(name, schema.Items)
	}
	for member, property := range schema.Properties {
		fillEmptyObjects(member, property)
	}
	if schema.Type != "object" || len(schema.Properties) > 0 {
		return
	}
	members, known := openObjects[name]
	if !known {
		members = []string{"name"}
	}
	schema.Properties = map[string]*jsonschema.Schema{}
	for _, member := range members {
		schema.Properties[member] = stringSchema()
	}
	schema.PropertyOrder = slices.Sorted(maps.Keys(schema.Properties))
}

// seldomUsed are the optional fields that a brief schema leaves out, wherever they stand.
var seldomUsed = []string{
	"sessionId", "pageId", "workflowId", "autoCheckpoint", "resubmit", "selector", "evidenceDetail", "clearFirst",
	"idleMs", "maxInFlight", "ignoreUrlSubstrings", "ignoreResourceTypes", "ignoreLongLived", "visionNode",
}

func inBrief(owner reflect.Type, f field) bool {
	switch {
	case f.required:
		return true
	case f.typ == reflect.TypeFor[ChallengeHints](), owner == reflect.TypeFor[TypeText]() && f.name == "value":
		return false
	case owner == reflect.TypeFor[Target]():
		return f.name == "ref" || f.name == "role" || f.name == "accessibleName"
	case f.name == "timeoutMs":
		return owner == reflect.TypeFor[Wait]() || owner == reflect.TypeFor[WaitForState]()
	default:
		return !slices.Contains(seldomUsed, f.name)
	}
}
