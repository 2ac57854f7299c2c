package e2e

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"bobby/backend/runtime/shoptest"
	"bobby/backend/wire"
)

var (
	crashPoints = flag.Int("crash-points", 8, "how many times to kill the runtime or the browser around a submit")
	crashSeed   = flag.Uint64("crash-seed", 1, "the seed of the points")
)

// crashPoint is one kill. Its time is a share of what an undisturbed submit takes.
type crashPoint struct {
	victim string // runtime or browser
	keyed  bool
	// afterPost counts from the order's arrival at the shop, and not from the call.
	afterPost bool
	share     float64
}

func pointAt(i int, random *rand.Rand) crashPoint {
	// Most kills come early, and some well after the reply.
	share := 4 * random.Float64() * random.Float64()
	return crashPoint{victim: []string{"runtime", "browser"}[i%2], keyed: i/2%2 == 0, afterPost: i/4%2 == 0, share: share}
}

func TestOneSubmitThroughAnyCrash(t *testing.T) {
	h, shop := newHome(t), shoptest.Start(t)
	a := h.stdio()
	submit := openBasket(a, shop.Order("undisturbed"))
	started := time.Now()
	a.must("intent_submit_and_verify", submit)
	usual := time.Since(started)

	random := rand.New(rand.NewPCG(*crashSeed, 0))
	endings := map[string]int{}
	for i := range *crashPoints {
		point, order := pointAt(i, random), shop.Order(fmt.Sprint(i))
		heard := crashAndRetry(h, a, order, point, usual)
		completed := heard[len(heard)-1] == string(wire.StatusCompleted)
		if posts := order.Posts(); posts > 1 || (completed && posts == 0) {
			t.Errorf("point %d %+v: the agent heard %v, and the shop got %d orders", i, point, heard, posts)
		}
		endings[fmt.Sprintf("%s, %d posted", strings.Join(heard, " → "), order.Posts())]++
	}
	for i := range *crashPoints {
		if posts := shop.Order(fmt.Sprint(i)).Posts(); posts > 1 {
			t.Errorf("point %d: in the end the shop got %d orders", i, posts)
		}
	}
	for ending, times := range endings {
		t.Logf("%3d × %s", times, ending)
	}
}

// openBasket returns the arguments that submit it.
func openBasket(a *agent, order *shoptest.Order) obj {
	a.t.Helper()
	submit := shoptest.Submit(int(patience.Milliseconds()))
	submit["workflowHandle"] = a.must("workflow_start", obj{"url": order.URL}).WorkflowHandle
	return submit
}

// crashAndRetry acts as a stubborn agent: until it hears "completed" it repeats
// the call, and then starts over in a new session. It returns all that it heard.
func crashAndRetry(h *home, a *agent, order *shoptest.Order, point crashPoint, usual time.Duration) (heard []string) {
	submit := openBasket(a, order)
	if point.keyed {
		submit["idempotencyKey"] = order.URL
	}
	victim := h.pid()
	if point.victim == "browser" {
		victim = childrenOf(h.t, victim)[0]
	}
	attempt := func(args obj) (done bool) {
		r, err := a.try(h.t.Context(), "intent_submit_and_verify", args)
		switch {
		case err != nil:
			heard = append(heard, "no answer")
		case r.Status == wire.StatusFailed:
			heard = append(heard, string(r.code()))
		default:
			heard = append(heard, string(r.Status))
		}
		return r.Status == wire.StatusCompleted
	}

	answered := make(chan bool, 1)
	go func() { answered <- attempt(submit) }()
	if point.afterPost {
		<-order.Placed
	}
	time.Sleep(time.Duration(point.share * float64(usual)))
	check(h.t, syscall.Kill(victim, syscall.SIGKILL))
	done := <-answered
	eventually(h.t, "the crash to take the session with it", func() bool {
		sessions, err := a.try(h.t.Context(), "session_list", obj{})
		return err == nil && sessions.Status == wire.StatusCompleted && !holdsPage(sessions, submit["workflowHandle"].(string))
	})

	if done && point.keyed && !attempt(submit) {
		h.t.Errorf("%+v: a completed submit was replayed as %v", point, heard)
	}
	if done || attempt(submit) {
		return heard
	}
	afresh := maps.Clone(submit)
	maps.Copy(afresh, openBasket(a, order))
	if point.keyed {
		afresh["idempotencyKey"] = order.URL + " again"
	}
	if !attempt(afresh) && heard[len(heard)-1] != string(wire.ReconciliationRequired) {
		h.t.Errorf("%+v: the next session neither submitted nor was told to reconcile: %v", point, heard)
	}
	return heard
}

func holdsPage(sessions result, handle string) bool {
	for _, session := range wire.EvidenceOf[wire.Session](sessions.Evidence) {
		if strings.Contains(strings.ReplaceAll(strings.Join(session.PageIDs, " "), "-", ""), strings.TrimPrefix(handle, "wf_")) {
			return true
		}
	}
	return false
}

func TestACrashedTabCostsOnlyItsOwnCalls(t *testing.T) {
	h, shop := newHome(t), shoptest.Start(t)
	a := h.stdio()
	order := shop.Order("crashed")
	defer order.Hold()()
	submit := openBasket(a, order)
	answered := make(chan result)
	go func() {
		r, _ := a.try(t.Context(), "intent_submit_and_verify", submit)
		answered <- r
	}()
	<-order.Placed
	for _, pid := range descendantsOf(t, h.pid()) {
		if command, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid)); strings.Contains(string(command), "--type=renderer") {
			_ = syscall.Kill(pid, syscall.SIGKILL) // a spare one may have ended by itself
		}
	}
	if r := <-answered; r.Status != wire.StatusNeedsReconciliation {
		t.Errorf("a submit whose tab crashed: %s", r.text)
	}
	a.must("intent_submit_and_verify", openBasket(a, shop.Order("next")))
}

func childrenOf(t *testing.T, pid int) []int {
	lists, err := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	check(t, err)
	var children []int
	for _, list := range lists {
		text, _ := os.ReadFile(list) // the thread may have ended
		for field := range strings.FieldsSeq(string(text)) {
			child, err := strconv.Atoi(field)
			check(t, err)
			children = append(children, child)
		}
	}
	return children
}

func descendantsOf(t *testing.T, pid int) []int {
	var all []int
	for _, child := range childrenOf(t, pid) {
		all = append(append(all, child), descendantsOf(t, child)...)
	}
	return all
}

func TestTheOwnerSettlesFromAShellWithNoRuntimeUp(t *testing.T) {
	h, order := newHome(t), shoptest.Start(t).Order("1")
	defer order.Hold()()
	started := decode[wire.Outcome](t, []byte(h.must("call", "workflow_start", fmt.Sprintf(`{"url": %q}`, order.URL), "--json")))
	submit := shoptest.Submit(100)
	submit["workflowHandle"] = started.WorkflowHandle
	args, err := json.Marshal(submit)
	check(t, err)
	h.run("call", "intent_submit_and_verify", string(args))
	h.kill()
	check(t, os.Remove(filepath.Join(h.dir.JournalDir(), "key")))

	waiting := func() []wire.Attention {
		return decode[[]wire.Attention](t, []byte(h.must("recovery", "list", "--json")))
	}
	items := waiting()
	if len(items) != 2 || items[0].Kind != wire.AttentionJournal || items[1].Kind != wire.AttentionUnsettled {
		t.Fatalf("want the damage and the submit, got %+v", items)
	}
	for _, mistake := range [][]string{{"unknown"}, {items[1].ID}, {items[1].ID, "--verdict", "maybe"}} {
		if ended := h.run(append([]string{"recovery", "settle"}, mistake...)...); ended.code == 0 {
			t.Errorf("settle %v succeeded", mistake)
		}
	}
	h.must("recovery", "settle", items[0].ID)
	h.must("recovery", "settle", items[1].ID, "--verdict", "tookEffect")
	if left := waiting(); len(left) != 0 {
		t.Errorf("still waiting: %+v", left)
	}
}
