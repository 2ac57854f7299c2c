package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"bobby/backend/runtime/shoptest"
	"bobby/backend/wire"
)

func TestTheHistoryCommandAfterAKill(t *testing.T) {
	h, shop := newHome(t), shoptest.Start(t)
	if printed := strings.TrimSpace(h.must("history", "--json")); printed != "[]" {
		t.Errorf("an empty history is %q", printed)
	}
	a := h.stdio("--agent", "reader")
	handle := a.must("workflow_start", obj{"url": shop.URLAt("read.localhost", "/order/1")}).WorkflowHandle
	a.must("intent_locate", obj{"workflowHandle": handle, "purpose": "Place order"})
	a.call("click", obj{"workflowHandle": handle, "nonsense": true})
	h.kill()

	for args, want := range map[string][]string{
		"":                      {"click", "intent_locate", "workflow_start"},
		"--limit 1":             {"click"},
		"--outcome refused":     {"click"},
		"--site read.localhost": {"intent_locate", "workflow_start"},
		"ORDER place":           {"intent_locate"},
		"--agent local":         nil,
	} {
		var tools []string
		for _, row := range decode[[]wire.HistoryRow](t, []byte(h.must(strings.Fields("history --json "+args)...))) {
			tools = append(tools, row.Tool)
		}
		if !slices.Equal(tools, want) {
			t.Errorf("history %s lists %q, want %q", args, tools, want)
		}
	}
	if file := h.must("history", "--csv"); !strings.HasPrefix(file, "\uFEFFtime,agent,tool,site,status") || strings.Count(file, "\n") != 4 {
		t.Errorf("the CSV is %q", file)
	}
	if ended := h.run("history", "--outcome", "broken"); ended.code != 1 || !strings.Contains(fmt.Sprint(ended), "policyDenied") {
		t.Errorf("an unknown outcome gave %+v", ended)
	}
	h.must("context", "forget", "read.localhost")
	if table := h.must("history"); strings.Contains(table, "read.localhost") || !strings.Contains(table, "failed: invalidRequest") {
		t.Errorf("after forgetting, the table is\n%s", table)
	}
}
