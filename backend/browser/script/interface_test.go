package script

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// signature is a method as src/methods.ts declares it.
type signature struct{ Args, Result shape }

func TestGoCallsTheScriptAsDeclared(t *testing.T) {
	declared, called := signatures(t), map[string]bool{}
	for _, c := range goCalls(t) {
		called[c.method] = true
		for _, fault := range c.faults(declared) {
			t.Errorf("%s: %s: %s", c.at, c.method, fault)
		}
	}
	for method := range declared {
		if !called[method] {
			t.Errorf("src/methods.ts exports %s, which Go never calls", method)
		}
	}
}

func TestAWrongCallIsFound(t *testing.T) {
	number, text := shape{Kind: "number"}, shape{Kind: "string"}
	object := func(name string, field shape) shape {
		return shape{Kind: "object", Fields: map[string]shape{name: field}}
	}
	way := object("way", shape{Kind: "string", Values: []string{"list", "text"}})
	declared := map[string]signature{"read": {Args: way, Result: object("count", number)}}
	for _, tc := range []struct {
		method       string
		args, result shape
		want         string
	}{
		{"read", object("way", text), object("Count", number), ""},
		{"reed", object("way", text), object("Count", number), "exports no such method"},
		{"read", object("wey", text), object("Count", number), "args.way is needed"},
		{"read", object("wey", text), object("Count", number), "takes no wey"},
		{"read", object("way", number), object("Count", number), "args.way is sent as number"},
		{"read", object("way", shape{Kind: "string", Values: []string{"lst"}}), object("Count", number), `"lst", which is not among`},
		{"read", object("way", text), object("Total", number), "Go has no field for it"},
		{"read", object("way", text), object("Count", text), "result.count is returned as number"},
	} {
		got := strings.Join(call{method: tc.method, args: tc.args, result: tc.result, listed: true}.faults(declared), "; ")
		if !strings.Contains(got, tc.want) || tc.want == "" && got != "" {
			t.Errorf("the faults are %q, want %q", got, tc.want)
		}
	}
}

func (c call) faults(declared map[string]signature) []string {
	method, ok := declared[c.method]
	if !ok {
		return []string{"src/methods.ts exports no such method"}
	}
	faults := slices.Concat(argumentFaults("args", c.args, method.Args), resultFaults("result", method.Result, c.result))
	for name := range c.args.Fields {
		// Element.Args sends a ref to any method.
		if _, taken := method.Args.Fields[name]; c.listed && !taken && name != "ref" {
			faults = append(faults, fmt.Sprintf("it takes no %s", name))
		}
	}
	return faults
}

func signatures(t *testing.T) (declared map[string]signature) {
	run := func(name string, args ...string) []byte {
		cmd := exec.CommandContext(t.Context(), name, args...)
		cmd.Dir, cmd.Stderr = "../../../build/tools", t.Output()
		out, err := cmd.Output()
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		return out
	}
	program := run("node_modules/.bin/esbuild", "signatures.ts")
	if err := json.Unmarshal(run("node", "--input-type=module", "--eval", string(program)), &declared); err != nil {
		t.Fatal(err)
	}
	return declared
}
