package vision

import (
	"bytes"
	"encoding/json"
	"errors"
	"net/url"

	"github.com/google/jsonschema-go/jsonschema"

	"bobby/backend/wire"
)

const (
	maxSchemaBytes = 32 << 10
	maxValueDepth  = 32
)

// Schema is a caller's JSON Schema, ready to check a provider's answer.
type Schema struct{ resolved *jsonschema.Resolved }

var errRemoteRef = errors.New("$ref may point only inside the schema")

// CompileSchema reads a draft-07 or 2020-12 schema. It never fetches anything.
func CompileSchema(source json.RawMessage) (Schema, error) {
	invalid := func(format string, args ...any) (Schema, error) {
		return Schema{}, wire.Fail(wire.InvalidRequest, "schema "+format, args...).
			WithRepair("pass a self-contained JSON Schema, draft-07 or 2020-12")
	}
	if len(source) > maxSchemaBytes {
		return invalid("is over %d KiB", maxSchemaBytes>>10)
	}
	var schema jsonschema.Schema
	if !bytes.HasPrefix(bytes.TrimSpace(source), []byte("{")) || json.Unmarshal(source, &schema) != nil {
		return invalid("is not a JSON Schema object")
	}
	refuse := func(*url.URL) (*jsonschema.Schema, error) { return nil, errRemoteRef }
	resolved, err := schema.Resolve(&jsonschema.ResolveOptions{Loader: refuse})
	if errors.Is(err, errRemoteRef) {
		return invalid("has a remote reference: %v", errRemoteRef)
	}
	if err != nil {
		return invalid("has a keyword, pattern or reference that can't be used")
	}
	if !knownDraft(schema.Schema) {
		return invalid("names a $schema that is not supported")
	}
	return Schema{resolved}, nil
}

// knownDraft asks the validator, which otherwise objects only once the provider has been paid.
func knownDraft(draft string) bool {
	empty, err := (&jsonschema.Schema{Schema: draft}).Resolve(nil)
	return err == nil && empty.Validate(nil) == nil
}

// Check returns the value, compacted, if it is within bounds and fits the schema.
func (s Schema) Check(value json.RawMessage) (json.RawMessage, error) {
	var compact bytes.Buffer
	var instance any
	if json.Compact(&compact, value) != nil || json.Unmarshal(value, &instance) != nil {
		return nil, BadAnswer("the vision provider's value is not JSON")
	}
	if compact.Len() > MaxValueBytes || depth(instance) > maxValueDepth {
		return nil, unfit("is over %d KiB or %d levels deep", MaxValueBytes>>10, maxValueDepth)
	}
	if err := s.resolved.Validate(instance); err != nil {
		return nil, unfit("does not fit the schema: %s", Excerpt(err.Error()))
	}
	return compact.Bytes(), nil
}

func unfit(format string, args ...any) error {
	return wire.Fail(wire.VisionAssistFailed, "the vision provider's value "+format, args...).
		WithRepair("ask for less, loosen the schema, or use intent_extract")
}

func depth(value any) int {
	deepest := 0
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			deepest = max(deepest, depth(item))
		}
	case map[string]any:
		for _, item := range value {
			deepest = max(deepest, depth(item))
		}
	}
	return deepest + 1
}
