package wire

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

// Address says which page a call is for. Every tool accepts it.
type Address struct {
	WorkflowHandle string `json:"workflowHandle,omitempty" doc:"From workflow_start. Or give sessionId and pageId."`
	SessionID      string `json:"sessionId,omitempty" check:"max=128"`
	PageID         string `json:"pageId,omitempty" check:"max=128"`
	WorkflowID     string `json:"workflowId,omitempty" check:"max=128"`
	IdempotencyKey string `json:"idempotencyKey,omitempty" check:"max=128" doc:"A repeat with this key returns the first outcome and does nothing."`
}

var (
	handlePattern = regexp.MustCompile(`^wf_[0-9a-f]{32}$`)
	keyPattern    = regexp.MustCompile(`^[ -~]+$`)
)

// Validate checks the form of the handle and the key.
func (a Address) Validate() error {
	if a.WorkflowHandle != "" && !handlePattern.MatchString(a.WorkflowHandle) {
		return Invalid("workflowHandle", "must be wf_ and 32 hex digits").WithRepair("pass the handle that workflow_start returned")
	}
	if a.IdempotencyKey != "" {
		return CheckIdempotencyKey("idempotencyKey", a.IdempotencyKey)
	}
	return nil
}

// CheckIdempotencyKey checks a key that came in the named field or header.
func CheckIdempotencyKey(name, key string) error {
	if len(key) > 128 || !keyPattern.MatchString(key) {
		return Invalid(name, "must be 1 to 128 printable ASCII characters")
	}
	return nil
}

// Call is a tool with its validated input, a pointer to the tool's Input type.
type Call struct {
	Tool *Tool
	Address
	Input any
}

// CallOf returns the call for an input that code built. It panics unless input
// points to some tool's Input type.
func CallOf(input any) Call {
	t := findTool(func(t *Tool) bool { return reflect.PointerTo(t.Input) == reflect.TypeOf(input) })
	if t == nil {
		panic(fmt.Sprintf("wire: no tool takes %T", input))
	}
	return Call{Tool: t, Input: input}
}

// DecodeCall reads the arguments of an MCP tool, or of a step of workflow_run.
func DecodeCall(name string, args json.RawMessage) (Call, error) {
	t := ToolNamed(name)
	if t == nil {
		return Call{}, Invalid("tool", "is not one of bobby's tools").WithRepair("use a name from tools/list")
	}
	input := reflect.New(t.Input)
	call := Call{Tool: t, Input: input.Interface()}
	if err := decodeDocument(args, "", input.Elem(), reflect.ValueOf(&call.Address).Elem()); err != nil {
		return Call{}, err
	}
	if form, ok := call.Input.(*CompleteForm); ok {
		form.EvidenceDetail = cmp.Or(form.EvidenceDetail, DetailCompact)
	}
	return call, nil
}

// DecodeCommand reads the command of an envelope.
func DecodeCommand(family Family, kind string, data json.RawMessage) (Call, error) {
	t := findTool(func(t *Tool) bool { return t.Family == family && t.Kind != "" && strings.EqualFold(t.Kind, kind) })
	if t == nil {
		return Call{}, Invalid("command.input.kind", "must be one of %s", strings.Join(kindsOf(family), ", "))
	}
	input := reflect.New(t.Input)
	if err := decodeDocument(data, "command.input.input", input.Elem()); err != nil {
		return Call{}, err
	}
	return Call{Tool: t, Input: input.Interface()}, nil
}

func kindsOf(family Family) []string {
	var kinds []string
	for _, t := range registry {
		if t.Family == family {
			kinds = append(kinds, t.Kind)
		}
	}
	return kinds
}

// Class is the tool's class, or Boundary for a follow that says it is one.
func (c Call) Class() Class {
	if follow, ok := c.Input.(*Follow); ok && follow.Boundary {
		return Boundary
	}
	return c.Tool.Class
}

// Needs lists the tool's capabilities, and those for the files that the input sets or saves.
func (c Call) Needs() []Capability {
	uploads := false
	switch input := c.Input.(type) {
	case *Fill:
		uploads = input.Value.Kind == SetFiles
	case *CompleteForm:
		uploads = slices.ContainsFunc(input.Fields, func(f FormField) bool { return f.Value.Kind == SetFiles })
	case *ExtractRows:
		if input.SaveAs != "" {
			return slices.Concat(c.Tool.Needs, []Capability{CapFileDownload})
		}
	}
	if uploads {
		return slices.Concat(c.Tool.Needs, []Capability{CapFileUpload})
	}
	return c.Tool.Needs
}

// Interrupted is the failure of a call that was in flight when the runtime
// ended. If the tool can submit, it may have.
func Interrupted(tool string) *Failure {
	failure := Fail(Internal, "bobby's runtime ended during the call, and its sessions with it")
	if t := ToolNamed(tool); t != nil && t.MaySubmit() {
		return failure.AsUnsettled().WithRepair("do not submit again: call recovery_status to learn whether anything was sent")
	}
	return failure.WithRepair("start again with workflow_start")
}
