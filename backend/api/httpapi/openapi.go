package httpapi

import (
	"net/http"
	"reflect"
	"regexp"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"bobby/backend/wire"
)

type object = map[string]any

// Schemas returns the OpenAPI document's named schemas, which refer to one
// another as "#/components/schemas/NAME".
func Schemas() map[string]*jsonschema.Schema {
	_, schemas := describeRoutes()
	return schemas
}

// OpenAPI returns the document that describes every route.
func OpenAPI(version string) map[string]any {
	paths, schemas := describeRoutes()
	return object{
		"openapi":  "3.1.0",
		"info":     object{"title": "bobby", "version": version, "description": "MCP is served beside these routes, at " + MCPPath + "."},
		"paths":    paths,
		"security": []object{{"bearer": []string{}}},
		"components": object{
			"schemas":         schemas,
			"securitySchemes": object{"bearer": object{"type": "http", "scheme": "bearer"}},
		},
	}
}

func describeRoutes() (map[string]object, map[string]*jsonschema.Schema) {
	schemas := &wire.Schemas{RefPrefix: "#/components/schemas/"}
	health := operation(route{id: "getHealth", summary: "Whether the port answers.", response: reflect.TypeFor[Health]()}, schemas)
	health["security"] = []object{}
	paths := map[string]object{"/healthz": {"get": health}}
	for _, r := range routes() {
		path := r.template()
		if paths[path] == nil {
			paths[path] = object{}
		}
		paths[path][strings.ToLower(r.method)] = operation(r, schemas)
	}
	return paths, schemas.Defs
}

// template is the path as OpenAPI writes it.
func (r route) template() string { return strings.ReplaceAll(r.path, "...", "") }

func operation(r route, schemas *wire.Schemas) object {
	content := func(t reflect.Type) object {
		if t == reflect.TypeFor[[]byte]() {
			return object{"image/png": object{}}
		}
		return object{"application/json": object{"schema": schemas.Of(t)}}
	}
	described := object{
		"operationId": r.id,
		"summary":     r.summary,
		"parameters":  parametersOf(r),
		"responses": object{
			"200":     object{"description": "It ran.", "content": content(r.response)},
			"default": object{"description": "Refused before it ran: 401, 403, 404, 409, 413, 422, 429 or 503.", "content": content(reflect.TypeFor[Refusal]())},
		},
	}
	if r.request != nil {
		described["requestBody"] = object{"content": content(r.request)}
	}
	return described
}

var pathParameter = regexp.MustCompile(`\{(\w+)\}`)

func parametersOf(r route) []object {
	described := []object{}
	add := func(in string, p parameter) {
		schema := object{"type": "string"}
		if p.integer {
			schema["type"] = "integer"
		}
		described = append(described, object{"name": p.name, "in": in, "required": p.required, "description": p.doc, "schema": schema})
	}
	for _, match := range pathParameter.FindAllStringSubmatch(r.template(), -1) {
		add("path", parameter{name: match[1], required: true})
	}
	for _, p := range r.query {
		add("query", p)
	}
	if r.method == http.MethodPost && r.request != reflect.TypeFor[wire.TokenRequest]() {
		add("header", parameter{name: idempotencyHeader, doc: "1 to 128 printable ASCII characters. A repeat returns the first outcome."})
	}
	return described
}
