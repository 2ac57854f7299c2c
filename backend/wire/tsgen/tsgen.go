// Package tsgen writes wire's schemas as TypeScript, for the SDK and the window.
//
// The same schemas always give the same text, so a test can tell when a
// generated file has drifted.
package tsgen

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"bobby/backend/wire"
)

const indentUnit = "  "

// Types declares the given named types and all that they refer to.
func Types(types ...reflect.Type) string {
	schemas := wire.Schemas{RefPrefix: "#/"}
	for _, t := range types {
		schemas.Of(t)
	}
	return Declarations(schemas.Defs)
}

// TypeName is how TypeScript refers to a type, given the declarations of Types.
func TypeName(t reflect.Type) string {
	return expression((&wire.Schemas{RefPrefix: "#/"}).Of(t), "")
}

// Declarations exports one type for each schema, in the order of their names.
func Declarations(defs map[string]*jsonschema.Schema) string {
	var all []string
	for _, name := range slices.Sorted(maps.Keys(defs)) {
		schema, form := defs[name], "%sexport type %s = %s;\n"
		if len(schema.Properties) > 0 && len(alternatives(schema, "")) == 1 {
			form = "%sexport interface %s %s\n"
		}
		text := fmt.Sprintf(form, comment(schema, ""), name, expression(schema, ""))
		all = append(all, strings.Replace(text, "= \n", "=\n", 1))
	}
	return strings.Join(all, "\n")
}

// expression is a schema as a type, on several lines where one would be long.
func expression(schema *jsonschema.Schema, indent string) string {
	const longLine = 90
	members := alternatives(schema, indent)
	if line := strings.Join(members, " | "); len(members) == 1 || len(line) <= longLine {
		return line
	}
	indent += indentUnit
	bar := "\n" + indent + "| "
	return bar + strings.Join(alternatives(schema, indent), bar)
}

// alternatives lists the members of a union, or else the one type.
func alternatives(schema *jsonschema.Schema, indent string) []string {
	var members []string
	for _, member := range slices.Concat(schema.OneOf, schema.AnyOf) {
		members = append(members, alternatives(member, indent)...)
	}
	values := schema.Enum
	if schema.Const != nil {
		values = []any{*schema.Const}
	}
	for _, value := range values {
		literal, _ := json.Marshal(value) // a schema holds only JSON
		members = append(members, string(literal))
	}
	if len(members) == 0 {
		return []string{plain(schema, indent)}
	}
	return members
}

func plain(schema *jsonschema.Schema, indent string) string {
	if schema.Ref != "" {
		return path.Base(schema.Ref)
	}
	switch schema.Type {
	case "string", "boolean", "number", "null":
		return schema.Type
	case "integer":
		return "number"
	case "array":
		if len(alternatives(schema.Items, indent)) > 1 {
			return "(" + expression(schema.Items, indent) + ")[]"
		}
		return expression(schema.Items, indent) + "[]"
	case "object":
		return object(schema, indent)
	default:
		return "unknown"
	}
}

func object(schema *jsonschema.Schema, indent string) string {
	switch {
	case len(schema.Properties) > 0:
	case schema.Properties != nil:
		return "Record<string, never>"
	case schema.AdditionalProperties != nil:
		return "Record<string, " + expression(schema.AdditionalProperties, indent) + ">"
	default:
		return "Record<string, unknown>"
	}
	names := schema.PropertyOrder
	if len(names) == 0 {
		names = slices.Sorted(maps.Keys(schema.Properties))
	}
	var out strings.Builder
	inner := indent + indentUnit
	for _, name := range names {
		property, colon := schema.Properties[name], "?: "
		if slices.Contains(schema.Required, name) {
			colon = ": "
		}
		member := name + colon + expression(property, inner)
		out.WriteString(comment(property, inner) + inner + strings.Replace(member, ": \n", ":\n", 1) + ";\n")
	}
	return "{\n" + out.String() + indent + "}"
}

func comment(schema *jsonschema.Schema, indent string) string {
	if schema.Description == "" {
		return ""
	}
	return indent + "/** " + strings.ReplaceAll(schema.Description, "*/", `*\/`) + " */\n"
}
