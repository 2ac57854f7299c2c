package e2e

import (
	"os"
	"slices"
	"strings"
	"testing"

	"bobby/backend/runtime/shoptest"
	"bobby/backend/wire"
)

func TestOnlyTheOwnerAtATerminalAllowsARequest(t *testing.T) {
	h, order := newHome(t, "[owner]", `approve_sites = ["*"]`), shoptest.Start(t).Order("1")
	h.serve()
	a, admin := h.stdio(), h.api(h.token("admin", "--capabilities", "default,authority:admin"))
	v := a.visit(order.URL)
	click := func() result {
		return v.call("click", v.on(obj{"target": obj{"accessibleName": "Place order"}, "timeoutMs": 1}))
	}
	if held := click(); held.code() != wire.AwaitingOwner {
		t.Fatalf("the click gave %s", held.text)
	}
	id := decode[[]wire.Approval](t, []byte(h.must("approval", "list", "--json")))[0].ID

	offered := a.toolNames()
	for path := range decode[struct{ Paths map[string]obj }](t, admin.must("GET", "/v1/openapi.json", nil)).Paths {
		offered = append(offered, path)
	}
	if slices.ContainsFunc(offered, func(name string) bool { return strings.Contains(name, "approv") }) {
		t.Errorf("agents are offered %q", offered)
	}
	for _, args := range [][]string{
		{"approval", "allow", id},
		{"approval", "allow", id, "--always"},
		{"call", wire.OpApprovalAnswer.Name, `{"id":"` + id + `","decision":"allow"}`},
	} {
		if ended := h.runWith("y\n", args...); ended.code == 0 {
			t.Errorf("with no terminal, bobby %v succeeded", args)
		}
	}
	if held := click(); held.code() != wire.AwaitingOwner || order.Posts() > 0 {
		t.Fatalf("the click gave %s, and the shop got %d orders", held.text, order.Posts())
	}

	terminal, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	check(t, err)
	defer terminal.Close()
	allow := h.command("approval", "allow", id)
	allow.Stdin = terminal
	check(t, allow.Run())
	if clicked := click(); clicked.Status != wire.StatusCompleted || order.Posts() != 1 {
		t.Errorf("once allowed, the click gave %s, and the shop got %d orders", clicked.text, order.Posts())
	}
}

func TestACrashEndsAnApproval(t *testing.T) {
	h, order := newHome(t, "[owner]", `approve_sites = ["*"]`), shoptest.Start(t).Order("1")
	v := h.stdio().visit(order.URL)
	v.call("click", v.on(obj{"target": obj{"accessibleName": "Place order"}, "timeoutMs": 1}))
	id := decode[[]wire.Approval](t, []byte(h.must("approval", "list", "--json")))[0].ID
	h.kill()
	h.serve()
	if ended := h.run("approval", "deny", id); !strings.Contains(ended.stderr, "no such request waits") || order.Posts() > 0 {
		t.Errorf("after a crash, answering gave %+v, and the shop got %d orders", ended, order.Posts())
	}
}
