package wire_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"bobby/backend/wire"
)

// canary stands wherever a caller's value would, and must never come back.
const canary = "hunter2-canary"

func formOf(fields int, name func(int) string) string {
	var list []string
	for i := range fields {
		list = append(list, fmt.Sprintf(`{"name":%q,"purpose":"p","value":{"kind":"clear"}}`, name(i)))
	}
	return `{"purpose":"p","fields":[` + strings.Join(list, ",") + `]}`
}

func numbered(i int) string { return fmt.Sprint("field", i) }

func TestBadInputNamesTheFieldAndNeverTheValue(t *testing.T) {
	fill := func(value string) string { return `{"purpose":"p","value":` + value + `}` }
	wait := func(condition string) string { return `{"condition":` + condition + `}` }
	for _, tc := range []struct{ name, tool, args, want string }{
		{"missing field", "intent_locate", `{}`, "purpose is required"},
		{"null is absent", "intent_locate", `{"purpose":null}`, "purpose is required"},
		{"empty purpose", "intent_locate", `{"purpose":""}`, "purpose must not be empty"},
		{"blank purpose", "intent_locate", `{"purpose":" \n"}`, "purpose must not be empty"},
		{"purpose counts bytes", "intent_locate", `{"purpose":"` + strings.Repeat("é", 129) + `"}`, "purpose must have at most 256 bytes"},
		{"unknown field", "intent_locate", `{"purpose":"p","hints":{"name":"@"}}`, "hints.name is not a known field"},
		{"letter case counts", "intent_locate", `{"Purpose":"@"}`, "Purpose is not a known field"},
		{"wrong type", "intent_locate", `{"purpose":"p","timeoutMs":"@"}`, "timeoutMs must be a whole number"},
		{"fraction", "intent_locate", `{"purpose":"p","timeoutMs":1.5}`, "timeoutMs must be a whole number"},
		{"below range", "intent_locate", `{"purpose":"p","hints":{"ordinal":-1}}`, "hints.ordinal must be at least 0"},
		{"beyond any range", "scroll", `{"deltaY":1e30}`, "deltaY is out of range"},
		{"negative cursor", "events_read", `{"after":-1}`, "after is out of range"},
		{"not an object", "intent_fill", fill(`"@"`), "value must be an object"},
		{"not in the enum", "intent_fill", fill(`{"kind":"@"}`), "value.kind must be one of setText"},
		{"nothing to type", "intent_fill", fill(`{"kind":"setText"}`), "value.value or secret is required"},
		{"two things to type", "intent_fill", fill(`{"kind":"setText","value":"@","secret":"s"}`), "but not both"},
		{"another kind's field", "intent_fill", fill(`{"kind":"clear","value":"@"}`), "value.value does not apply when kind is clear"},
		{"kind's field missing", "intent_fill", fill(`{"kind":"setChecked"}`), "value.checked is required"},
		{"no files", "intent_fill", fill(`{"kind":"setFiles","paths":[]}`), "value.paths is required"},
		{"null in a list", "intent_fill", fill(`{"kind":"selectMany","values":["@",null]}`), "value.values[1] must be a string"},
		{"no fields", "intent_complete_form", formOf(0, numbered), "fields must not be empty"},
		{"too many fields", "intent_complete_form", formOf(129, numbered), "fields must have at most 128 items"},
		{"repeated name", "intent_complete_form", formOf(2, func(int) string { return "@" }), "fields[1].name must be unique"},
		{"unnamed attribute", "intent_extract", `{"purpose":"p","fields":[{"name":"a","purpose":"p","value":{"kind":"attribute"}}]}`, "fields[0].value.attribute is required"},
		{"bad regex", "wait_for", wait(`{"kind":"url","matcher":{"kind":"regex","value":"(@"}}`), "condition.matcher.value is not an RE2"},
		{"element with no state", "wait_for", wait(`{"kind":"element","target":{"css":"@"}}`), "condition.state is required"},
		{"click on nothing", "click", `{"selector":""}`, "target or selector is required"},
		{"nowhere to go", "navigate", `{}`, "url or action is required"},
		{"malformed handle", "form_snapshot", `{"workflowHandle":"@"}`, "workflowHandle must be wf_"},
		{"unprintable key", "form_snapshot", `{"idempotencyKey":"@\n"}`, "idempotencyKey must be 1 to 128 printable"},
		{"bad time", "command_execute", `{"envelope":{"schemaVersion":2,"commandId":"c","workflowId":"w","attemptId":"a","sessionId":"s","pageId":"p","deadline":"@"}}`, "envelope.deadline must be an RFC 3339 time"},
		{"not JSON", "navigate", `{"url":@}`, "not valid JSON"},
		{"not UTF-8", "navigate", "{\"url\":\"@\xff\"}", "not UTF-8"},
		{"too deep", "extract_structured", `{"schema":` + strings.Repeat("[", 65) + strings.Repeat("]", 65) + `}`, "nests deeper than 64"},
		{"unknown tool", canary, `{}`, "not one of bobby's tools"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			_, err := wire.DecodeCall(tc.tool, []byte(strings.ReplaceAll(tc.args, "@", canary)))
			if !wire.HasCode(err, wire.InvalidRequest) || !strings.Contains(err.Error(), tc.want) {
				t.Fatalf("got %v, want invalidRequest with %q", err, tc.want)
			}
			if strings.Contains(err.Error(), canary) || wire.FailureOf(err).Repair == "" {
				t.Errorf("%q repeats the value or has no repair", err)
			}
		})
	}
}

func mustDecode(t *testing.T, tool, args string) wire.Call {
	t.Helper()
	call, err := wire.DecodeCall(tool, []byte(args))
	if err != nil {
		t.Fatal(err)
	}
	return call
}

func TestInputAtTheLimitsIsAccepted(t *testing.T) {
	mustDecode(t, "intent_locate", `{"purpose":"`+strings.Repeat("é", 128)+`","timeoutMs":5e3,"hints":null}`)
	mustDecode(t, "intent_complete_form", formOf(128, numbered))
	mustDecode(t, "intent_fill", `{"purpose":"p","value":{"kind":"setText","value":""}}`)
	mustDecode(t, "intent_fill", `{"purpose":"p","value":{"kind":"selectMany","values":[]}}`)
	mustDecode(t, "click", `{"selector":"","target":{"role":"button"}}`)
	mustDecode(t, "session_list", ``)
}

func TestARepeatedMemberCannotSlipPastItsLimit(t *testing.T) {
	call := mustDecode(t, "intent_locate", `{"purpose":"p","hints":{"role":"`+strings.Repeat("x", 99)+`"},"hints":{}}`)
	if want := (&wire.Locate{Aim: wire.Aim{Purpose: "p"}}); !reflect.DeepEqual(call.Input, want) {
		t.Errorf("got %+v, want only the last hints", call.Input)
	}
}

func TestOnlyTheNamedToolDefaultsToCompactEvidence(t *testing.T) {
	named, _ := mustDecode(t, "intent_complete_form", formOf(1, numbered)).Input.(*wire.CompleteForm)
	call, err := wire.DecodeCommand(wire.FamilyIntent, "completeForm", []byte(formOf(1, numbered)))
	enveloped, _ := call.Input.(*wire.CompleteForm)
	if err != nil || named.EvidenceDetail != wire.DetailCompact || enveloped.EvidenceDetail == wire.DetailCompact {
		t.Errorf("named %+v, enveloped %+v, %v", named, enveloped, err)
	}
}

func TestClassAndCapabilitiesFollowTheInput(t *testing.T) {
	const follow = `{"purpose":"p","expectedDestination":{"condition":{"kind":"networkQuiet"}},"boundary":%t}`
	if mustDecode(t, "intent_follow", fmt.Sprintf(follow, true)).Class() != wire.Boundary ||
		mustDecode(t, "intent_follow", fmt.Sprintf(follow, false)).Class() != wire.Reconciliable {
		t.Error("a follow is Boundary exactly when it says so")
	}
	withFiles := strings.Replace(formOf(2, numbered), `"clear"`, `"setFiles","paths":["a"]`, 1)
	if !slices.Contains(mustDecode(t, "intent_complete_form", withFiles).Needs(), wire.CapFileUpload) ||
		slices.Contains(mustDecode(t, "intent_complete_form", formOf(2, numbered)).Needs(), wire.CapFileUpload) {
		t.Error("a form needs file:upload exactly when it sets files")
	}
}

func TestAnyTargetComesBackUnchanged(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		word := rapid.StringN(1, 16, 64)
		want := wire.Target{
			Role: word.Draw(t, "role"), AccessibleName: word.Draw(t, "name"), CSS: word.Draw(t, "css"),
			Ordinal: rapid.Ptr(rapid.IntRange(0, 1e6), true).Draw(t, "ordinal"), FramePath: rapid.SliceOfN(word, 1, 4).Draw(t, "frames"),
		}
		data, _ := json.Marshal(want)
		var got wire.Target
		if err := wire.Decode(data, &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("got %+v, %v", got, err)
		}
	})
}

// Whatever the bytes, an envelope is refused cleanly, or decodes to something that decodes again.
func FuzzEnvelope(f *testing.F) {
	const frame = `{"schemaVersion":2,"commandId":"c","workflowId":"w","attemptId":"a","sessionId":"s","pageId":"p",` +
		`"deadline":"2030-01-02T15:04:05Z","command":{"kind":%q,"input":{"kind":%q,"input":%s}}}`
	for _, tool := range wire.Tools() {
		f.Add(fmt.Appendf(nil, frame, tool.Family, tool.Kind, `{"purpose":"p"}`))
	}
	f.Add(fmt.Appendf(nil, frame, "intent", "completeForm", formOf(2, numbered)))
	f.Add(fmt.Appendf(nil, frame, "primitive", "waitFor", `{"condition":{"kind":"text","matcher":{"kind":"regex","value":"a+"}},"timeoutMs":1}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		var envelope wire.Envelope
		var call wire.Call
		err := wire.Decode(data, &envelope)
		if err == nil {
			call, err = wire.DecodeCommand(envelope.Command.Kind, envelope.Command.Input.Kind, envelope.Command.Input.Input)
		}
		if err != nil {
			if !wire.HasCode(err, wire.InvalidRequest, wire.ResourceExhausted) {
				t.Fatalf("unclean refusal: %v", err)
			}
			return
		}
		again, err := json.Marshal(call.Input)
		if err == nil {
			_, err = wire.DecodeCommand(call.Tool.Family, call.Tool.Kind, again)
		}
		if err != nil {
			t.Fatalf("%s was accepted, but %s is not: %v", data, again, err)
		}
	})
}
