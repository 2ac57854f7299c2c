package routine

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"bobby/backend/wire"
)

// Planned is a step with its inputs put in.
type Planned struct {
	Step
	// Number is its place in the routine, from 1.
	Number int
	Call   wire.Call
}

// Plan checks every step with one run's values, so that a slip in the last does not leave a form half done.
// A step whose only choice is empty is left out.
func (r *Routine) Plan(given wire.RoutineInputs) ([]Planned, error) {
	values, err := r.Named(given)
	if err != nil {
		return nil, err
	}
	missing := slices.DeleteFunc(r.InputNames(), func(name string) bool { _, present := values[name]; return present })
	if len(missing) > 0 {
		return nil, wire.Invalid("inputs", "lacks %s", strings.Join(missing, ", ")).WithRepair("%s", r.inputsRepair())
	}
	var plan []Planned
	for i, step := range r.Steps {
		call, err := step.call(&filler{inputs: r.Inputs, values: values})
		if failure, ok := errors.AsType[*wire.Failure](err); ok {
			err = errors.New(failure.Message)
		}
		if err != nil {
			return nil, wire.Fail(wire.InvalidRequest, "step %d (%s): %v", i+1, step.Tool, err).WithRepair("mend that input and run it again")
		}
		if call.Tool != nil {
			plan = append(plan, Planned{step, i + 1, call})
		}
	}
	return plan, nil
}

// Named returns values under their inputs' own spelling, and refuses one that is for no input.
func (r *Routine) Named(given wire.RoutineInputs) (wire.RoutineInputs, error) {
	values := wire.RoutineInputs{}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		at := slices.IndexFunc(r.Inputs, func(input Input) bool { return SameName(input.Name, name) })
		if at < 0 {
			return nil, wire.Invalid("inputs", "has %.64q, which the routine does not take", name).WithRepair("%s", r.inputsRepair())
		}
		if _, twice := values[r.Inputs[at].Name]; twice {
			return nil, wire.Invalid("inputs", "has %s twice", r.Inputs[at].Name).WithRepair("%s", r.inputsRepair())
		}
		values[r.Inputs[at].Name] = given[name]
	}
	return values, nil
}

func (r *Routine) inputsRepair() string {
	return "give exactly these inputs: " + cmp.Or(strings.Join(r.InputNames(), ", "), "none")
}

// call has no Tool if the step is left with nothing to do.
func (s Step) call(f *filler) (wire.Call, error) {
	args := objectOf(s.Args)
	args.rewriteTexts(true, f.fill)
	aims, saved := aimsOf(s.Tool, args), aimsOf(s.Tool, s.Args)
	var wanted []any
	for i, a := range aims {
		if text, isInput := a.entry["checked"].(string); isInput {
			checked, known := tickOf(text)
			if a.entry["checked"] = checked; !known {
				f.fail("%v must be yes or no", saved[i].entry["checked"])
			}
		}
		if !a.choosesNothing() || saved[i].choosesNothing() {
			wanted = append(wanted, a.object)
		}
	}
	if f.err != nil || len(aims) > 0 && len(wanted) == 0 {
		return wire.Call{}, f.err
	}
	if len(wanted) < len(aims) {
		args["fields"] = wanted
	}
	data, _ := json.Marshal(args) // it came from JSON
	call, err := wire.DecodeCall(s.Tool, data)
	if err == nil && (!IsStep(call.Input) || call.Address != (wire.Address{})) {
		err = errors.New("it must be a page tool that acts, waits or extracts, and name no page")
	}
	return call, err
}

func (a aim) choosesNothing() bool {
	switch key := a.entryKey(); key {
	case "values", "paths":
		return !slices.ContainsFunc(a.entry.list(key), func(item any) bool { return item != "" })
	default:
		return a.entry.text("kind") == string(wire.SelectOne) && a.entry.text("value") == ""
	}
}

// IsStep reports whether a routine keeps a command. It keeps none that merely looks.
func IsStep(input any) bool {
	switch input.(type) {
	case *wire.Extract, *wire.ExtractStructured, *wire.WaitForState, *wire.Wait:
		return true
	case *wire.WorkflowRun, *wire.PageActivate, *wire.PageClose, *wire.CheckpointSave:
		return false
	default:
		tool := wire.CallOf(input).Tool
		return tool.OnPage && tool.Class != wire.Replayable
	}
}
