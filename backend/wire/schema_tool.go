package wire

import (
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
		seldom := s.brief && f.name == "idempotencyKey" && !t.MaySubmit()
		if t.OnPage && !seldom && !hasField(own, f.name) {
			fields = append(fields, f)
		}
	}
	return s.object(append(fields, own...), t.Input)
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
	case owner == reflect.TypeFor[Target]():
		return f.name == "role" || f.name == "accessibleName" || f.name == "ordinal"
	case f.name == "timeoutMs":
		return owner == reflect.TypeFor[Wait]() || owner == reflect.TypeFor[WaitForState]()
	default:
		return !slices.Contains(seldomUsed, f.name)
	}
}
