package model

import (
	"encoding/json"

	"bobby/backend/vision"
	"bobby/backend/wire"
)

// object is a piece of JSON Schema.
type object map[string]any

func (o object) json() json.RawMessage {
	data, err := json.Marshal(o)
	if err != nil {
		return nil // only a caller's own schema can be at fault, and a prompt can do without one
	}
	return data
}

type field struct {
	name   string
	schema any
}

// record is an object with exactly these fields.
func record(fields ...field) object {
	properties, required := object{}, []string{}
	for _, f := range fields {
		properties[f.name], required = f.schema, append(required, f.name)
	}
	return object{"type": "object", "properties": properties, "required": required, "additionalProperties": false}
}

func typed(name, jsonType string) field { return field{name, object{"type": jsonType}} }

func kind(kind vision.ActionKind) field {
	return field{"kind", object{"type": "string", "enum": []vision.ActionKind{kind}}}
}

func confidence() field {
	return field{"confidence", object{"type": "number", "minimum": 0, "maximum": 1}}
}

func actionSchema(actions ...object) object {
	return record(field{"action", object{"anyOf": actions}}, confidence())
}

func clickSchema() object {
	unit := field{"unit", object{"type": "string", "enum": []string{unitPixels, unitThousandths}}}
	return record(kind(vision.Click), unit, typed("x", "integer"), typed("y", "integer"))
}

func markSchema(candidates int) object {
	return record(kind(vision.Click), field{"mark", object{"type": "integer", "minimum": 1, "maximum": candidates}})
}

func textSchema(action vision.ActionKind, name string) object {
	return record(kind(action), typed(name, "string"))
}

func detectionSchema() object {
	region := record(typed("x", "integer"), typed("y", "integer"), typed("width", "integer"), typed("height", "integer"))
	challenge := record(
		field{"challenge_type", object{"type": "string", "enum": wire.ChallengeOther.Enum()}},
		typed("blocking", "boolean"),
		field{"region", region},
	)
	return record(field{"detection", object{"anyOf": []object{challenge, {"type": "null"}}}}, confidence())
}
