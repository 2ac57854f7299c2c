package wire_test

import (
	"encoding/json"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"bobby/backend/wire"
)

func TestEveryToolIsWholeAndDistinct(t *testing.T) {
	for _, tool := range wire.Tools() {
		if tool.Title == "" || tool.Description == "" || tool.Class == "" {
			t.Errorf("%s lacks a title, description or class", tool.Name)
		}
		if wire.ToolNamed(tool.Name) != tool || wire.CallOf(reflect.New(tool.Input).Interface()).Tool != tool {
			t.Errorf("%s shares its name or input type", tool.Name)
		}
	}
}

func TestAnEnvelopeKindIsTheToolsNameInCamelCase(t *testing.T) {
	wordBreak := regexp.MustCompile(`_.`)
	for _, tool := range wire.Tools() {
		name := strings.NewReplacer("intent_", "", "a11y", "accessibility").Replace(tool.Name)
		want := wordBreak.ReplaceAllStringFunc(name, func(s string) string { return strings.ToUpper(s[1:]) })
		if tool.Family != "" && tool.Kind != want {
			t.Errorf("%s has kind %s, want %s", tool.Name, tool.Kind, want)
		}
	}
}

func TestToolSchemasAvoidWhatHostsReject(t *testing.T) {
	for _, tool := range wire.Tools() {
		for _, schema := range []*jsonschema.Schema{tool.InputSchema(), tool.BriefSchema()} {
			text, err := json.Marshal(schema)
			if err != nil || schema.Type != "object" || regexp.MustCompile(`"(\$ref|oneOf|anyOf|allOf)"`).Match(text) {
				t.Errorf("%s: %s, %v", tool.Name, text, err)
			}
			if hasEmptyObject(schema) {
				t.Errorf("%s has an object with no properties: %s", tool.Name, text)
			}
		}
	}
}

func hasEmptyObject(schema *jsonschema.Schema) bool {
	return schema != nil && (schema.Type == "object" && len(schema.Properties) == 0 ||
		hasEmptyObject(schema.Items) || slices.ContainsFunc(slices.Collect(maps.Values(schema.Properties)), hasEmptyObject))
}

func TestSchemasAgreeWithTheDecoder(t *testing.T) {
	for _, tc := range []struct {
		tool, args string
		valid      bool
	}{
		{"intent_fill", `{"purpose":"p","hints":{"css":"#a","framePath":["iframe"]},"timeoutMs":0,"value":{"kind":"setText","value":"v","clearFirst":false}}`, true},
		{"intent_submit_and_verify", `{"sessionId":"s","pageId":"p","purpose":"p","resubmit":true,"expectedState":{"condition":{"kind":"networkQuiet","idleMs":1}}}`, true},
		{"intent_fill", `{"purpose":"p"}`, false},
		{"intent_fill", `{"purpose":"p","value":{"kind":"paint"}}`, false},
		{"workflow_run", `{"steps":[{"args":{}}]}`, false},
	} {
		tool := wire.ToolNamed(tc.tool)
		if _, err := wire.DecodeCall(tc.tool, []byte(tc.args)); (err == nil) != tc.valid {
			t.Errorf("decoding %s: %v", tc.args, err)
		}
		var instance any
		if err := json.Unmarshal([]byte(tc.args), &instance); err != nil {
			t.Fatal(err)
		}
		for _, schema := range []*jsonschema.Schema{tool.InputSchema(), tool.BriefSchema()} {
			resolved, err := schema.Resolve(nil)
			if err != nil {
				t.Fatal(err)
			}
			if err := resolved.Validate(instance); (err == nil) != tc.valid {
				t.Errorf("validating %s: %v", tc.args, err)
			}
		}
	}
}

func TestACallCutShortIsUnsettledIfItCouldSubmit(t *testing.T) {
	for tool, want := range map[string]wire.Status{
		"intent_submit_and_verify": wire.StatusNeedsReconciliation, "intent_follow": wire.StatusNeedsReconciliation,
		"click": wire.StatusNeedsReconciliation, "press_key": wire.StatusNeedsReconciliation,
		"workflow_run": wire.StatusNeedsReconciliation, "command_execute": wire.StatusNeedsReconciliation,
		"intent_fill": wire.StatusFailed, "inspect": wire.StatusFailed,
	} {
		if got := wire.Interrupted(tool).Status(); got != want {
			t.Errorf("%s: %s, want %s", tool, got, want)
		}
	}
}
