// Package wire holds every JSON shape that crosses a door, with its limits.
//
// It is the one source of schemas for HTTP, MCP and the SDK. Struct tags drive
// both the schemas and validation:
//
//	check:"required"     the field must be present
//	check:"min=1,max=8"  bytes of a string, items of a list, or a number's range
//	doc:"..."            the field's description
//
// A string type with an Enum method takes only those values, and a type with a
// Validate method adds the rules that span fields. Errors name the field and
// never repeat its value.
package wire
