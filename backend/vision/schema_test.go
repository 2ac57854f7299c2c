package vision_test

import (
	"fmt"
	"strings"
	"testing"

	"bobby/backend/vision"
	"bobby/backend/vision/visiontest"
	"bobby/backend/wire"
)

func TestAnUnusableSchemaIsRefusedAndNothingIsFetched(t *testing.T) {
	remote := visiontest.Start(t, visiontest.Always(map[string]any{}))
	for _, schema := range []string{
		`"object"`, `null`, `{"type":7}`, `{"pattern":"("}`, `{"$ref":"#/$defs/missing"}`,
		fmt.Sprintf(`{"properties":{"a":{"$ref":%q}}}`, remote.URL),
		fmt.Sprintf(`{"$schema":%q}`, remote.URL),
		fmt.Sprintf(`{"description":%q}`, strings.Repeat("a", 40_000)),
	} {
		if _, err := vision.CompileSchema([]byte(schema)); !wire.HasCode(err, wire.InvalidRequest) {
			t.Errorf("%.60s: got %v", schema, err)
		}
	}
	if len(remote.Calls()) > 0 {
		t.Error("a reference was fetched")
	}
}

func TestAValueMustFitItsSchemaAndItsBounds(t *testing.T) {
	const product = `{"type":"object","required":["price"],"properties":{"price":{"$ref":"#/$defs/price"}},"$defs":{"price":{"type":"number"}}}`
	for _, tc := range []struct{ name, schema, value, want string }{
		{"fits", product, `{ "price": 9007199254740993 }`, `{"price":9007199254740993}`},
		{"draft-07", `{"$schema":"http://json-schema.org/draft-07/schema#","type":"null"}`, `null`, `null`},
		{"wrong type", product, `{"price":"12"}`, ""},
		{"missing field", product, `{}`, ""},
		{"too large", `{}`, `"` + strings.Repeat("a", vision.MaxValueBytes) + `"`, ""},
		{"too deep", `{}`, strings.Repeat("[", 40) + strings.Repeat("]", 40), ""},
		{"a schema that never ends", `{"$ref":"#"}`, `1`, ""},
	} {
		t.Run(tc.name, func(t *testing.T) {
			schema, err := vision.CompileSchema([]byte(tc.schema))
			if err != nil {
				t.Fatal(err)
			}
			got, err := schema.Check([]byte(tc.value))
			if string(got) != tc.want || wire.HasCode(err, wire.VisionAssistFailed) != (tc.want == "") {
				t.Errorf("got %.60s, %v", got, err)
			}
		})
	}
}
