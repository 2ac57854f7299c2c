package wire

import (
	"reflect"
	"slices"
)

// Class says how safely a command can be repeated.
type Class string

// The classes.
const (
	// Replayable work is safe to repeat.
	Replayable Class = "replayable"
	// Reconciliable work is inspected before a repeat.
	Reconciliable Class = "reconciliable"
	// Boundary work needs a checkpoint, and is never repeated.
	Boundary Class = "boundary"
)

// Tool is one command. Its row feeds the schemas, validation, capability checks
// and dispatch of every door.
type Tool struct {
	Name        string
	Title       string
	Description string
	// Family and Kind name it in an envelope; they are empty if no envelope can hold it.
	Family Family
	Kind   string
	Class  Class
	Needs  []Capability
	// Gate is a capability that the tool checks itself, to name the closed gate.
	Gate Capability
	// Core tools are listed from the start.
	Core bool
	// OnPage tools need an Address that names a page.
	OnPage bool
	Input  reflect.Type
}

// MaySubmit reports whether some call of the tool can activate a control.
func (t *Tool) MaySubmit() bool {
	_, activates := reflect.TypeAssert[interface{ ActivationOptions() Activation }](reflect.Zero(t.Input))
	return activates || t.Class == Boundary
}

var registry = slices.Concat(workflowTools, intentTools, routineTools, primitiveTools, sessionTools)

// Tools lists every tool, the most useful first. Callers must not change them.
func Tools() []*Tool { return registry }

// ToolNamed returns the tool with an MCP name, or nil.
func ToolNamed(name string) *Tool {
	return findTool(func(t *Tool) bool { return t.Name == name })
}

func findTool(matches func(*Tool) bool) *Tool {
	if i := slices.IndexFunc(registry, matches); i >= 0 {
		return registry[i]
	}
	return nil
}

func tool[Input any](name, title string, class Class, needs ...Capability) *Tool {
	return &Tool{Name: name, Title: title, Class: class, Needs: needs, Input: reflect.TypeFor[Input]()}
}

func intent[Input any](name, kind, title string, class Class) *Tool {
	t := tool[Input](name, title, class, CapIntentExecute).onPage().core()
	t.Family, t.Kind = FamilyIntent, kind
	return t
}

func primitive[Input any](name, kind, title string, class Class, needs ...Capability) *Tool {
	t := tool[Input](name, title, class, needs...).onPage()
	t.Family, t.Kind = FamilyPrimitive, kind
	return t
}

func (t *Tool) core() *Tool                  { t.Core = true; return t }
func (t *Tool) onPage() *Tool                { t.OnPage = true; return t }
func (t *Tool) gate(gate Capability) *Tool   { t.Gate = gate; return t }
func (t *Tool) doc(description string) *Tool { t.Description = description; return t }
