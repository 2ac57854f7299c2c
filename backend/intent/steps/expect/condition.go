// Package expect waits for a state of the page, and records what follows a
// click for verify to judge.
package expect

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"bobby/backend/browser"
	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/read"
	"bobby/backend/wire"
)

const defaultIdle = 500 * time.Millisecond

// condition is a wire.Condition that is ready to be tested.
type condition struct {
	wire.Condition
	Timeout time.Duration
	// matches applies the matcher to page text with its secrets removed, so it can't be used to guess one.
	matches func(text string) bool
	// since is when the quiet of the network starts to count.
	since time.Time
}

func newCondition(c *steps.Command, wait wire.Wait) (*condition, error) {
	k := &condition{Condition: wait.Condition, Timeout: steps.Milliseconds(wait.TimeoutMs, steps.DefaultWaitTimeout), since: time.Now()}
	if near := k.Target.NearText; near != nil && near.Kind == wire.MatchRegex {
		return nil, wire.Fail(wire.InvalidRequest, "a condition's target.nearText can't be a regex").WithRepair("use exact or contains")
	}
	if k.Matcher != nil {
		matcher := *k.Matcher
		if matcher.Kind != wire.MatchRegex && k.Kind != wire.ConditionValue {
			matcher.Value = c.Host.Scrub(matcher.Value) // "/admin" must still match where the password is "admin"
		}
		matches, err := matcher.Compile()
		if err != nil {
			return nil, err
		}
		k.matches = func(text string) bool { return matches(c.Host.Scrub(text)) }
	}
	return k, nil
}

// ReadsElements reports whether the condition looks into the document.
func (k *condition) ReadsElements() bool {
	return k.Kind == wire.ConditionElement || k.Kind == wire.ConditionText || k.Kind == wire.ConditionValue
}

// Negative reports whether the condition is met by something not being there.
func (k *condition) Negative() bool {
	return k.Kind == wire.ConditionElement && (k.State == wire.StateDetached || k.State == wire.StateHidden)
}

// wholePage reports whether the target stands for the page's whole text.
func (k *condition) wholePage() bool {
	t := k.Target
	if k.Kind == wire.ConditionElement {
		return false
	}
	if slices.Contains([]string{"body", "html", ":root"}, strings.ToLower(strings.TrimSpace(t.CSS))) {
		t.CSS = ""
	}
	roles := []string{"", "main", "rootwebarea", "document", "application", "generic", "body"}
	return !t.Identifies() && len(t.ShadowPath) == 0 && slices.Contains(roles, strings.ToLower(t.Role))
}

// holds tests the condition once. With freshOnly, only what the page wrote after
// the watched click counts.
func (k *condition) holds(ctx context.Context, page *browser.Page, freshOnly bool) (bool, error) {
	state := page.State()
	switch k.Kind {
	case wire.ConditionURL:
		return !state.ErrorPage && k.matches(state.URL), nil
	case wire.ConditionNetworkQuiet:
		return !state.Navigating && page.QuietFor(k.Condition, k.since) >= steps.Milliseconds(k.IdleMs, defaultIdle), nil
	case wire.ConditionDocument:
		idle := k.Ready != wire.ReadyNetworkIdle || page.QuietFor(wire.Condition{IgnoreLongLived: true}, k.since) >= defaultIdle
		return idle && !state.ErrorPage && (state.Loaded() || k.Ready == wire.ReadyCommit && !state.Navigating), nil
	default:
	}
	// Anything is missing from a document that is only half there.
	if state.Navigating || state.ErrorPage || k.Negative() && state.Parsing {
		return false, nil
	}
	elements, complete, err := k.probe(ctx, page, freshOnly)
	if err != nil {
		return false, err
	}
	if page.State().Documents != state.Documents || k.Negative() && !complete {
		return false, browser.ErrStale
	}
	return k.judge(elements, freshOnly)
}

// probed is one element that a condition's target matches.
type probed struct {
	Shown, Disabled, Fresh, Sensitive bool
	Texts                             []string
}

// probe returns the matching elements, and whether every frame answered.
func (k *condition) probe(ctx context.Context, page *browser.Page, freshOnly bool) ([]probed, bool, error) {
	args := browser.Args{"freshOnly": freshOnly}
	if k.Kind != wire.ConditionElement {
		args["read"] = k.Kind
	}
	if !k.wholePage() {
		args["target"], _ = page.Pinned(k.Target) // an element of an earlier document is simply not there
	}
	replies, complete, err := browser.AskWithin[[]probed](ctx, page, k.Target.FramePath, "probe", args)
	var elements []probed
	for _, reply := range replies {
		elements = append(elements, reply.Value...)
	}
	if nth := k.Target.Ordinal; nth != nil && k.Target.Ref == "" {
		elements = elements[min(*nth, len(elements)):min(*nth+1, len(elements))]
	}
	return elements, complete, err
}

func (k *condition) judge(elements []probed, freshOnly bool) (bool, error) {
	if slices.ContainsFunc(elements, func(e probed) bool { return e.Sensitive }) {
		return false, read.ErrSensitive
	}
	if k.Negative() {
		return !freshOnly && !slices.ContainsFunc(elements, func(e probed) bool { return e.Shown || k.State == wire.StateDetached }), nil
	}
	return slices.ContainsFunc(elements, func(e probed) bool {
		if k.Kind != wire.ConditionElement {
			return (k.Kind == wire.ConditionText || !freshOnly) && slices.ContainsFunc(e.Texts, k.matches)
		}
		enabled := k.State != wire.StateEnabled || !e.Disabled
		disabled := k.State != wire.StateDisabled || e.Disabled
		return (e.Shown || k.State == wire.StateAttached) && enabled && disabled && (e.Fresh || !freshOnly)
	}), nil
}

// unmet says what did not happen, without repeating the matcher, which may hold a value.
func (k *condition) unmet() *wire.Failure {
	what := map[wire.ConditionKind]string{
		wire.ConditionElement:      fmt.Sprintf("the element did not become %s", k.State),
		wire.ConditionText:         "the expected text did not appear",
		wire.ConditionValue:        "the expected value did not appear",
		wire.ConditionURL:          "the address did not come to match",
		wire.ConditionDocument:     fmt.Sprintf("the document did not reach %s", k.Ready),
		wire.ConditionNetworkQuiet: "the network did not go quiet",
	}[k.Kind]
	repair := "read the page with inspect, then mend the condition or allow a larger timeoutMs"
	if k.Kind == wire.ConditionNetworkQuiet {
		repair = "see what is in flight with network_log, then name it in ignoreUrlSubstrings or set ignoreLongLived"
	}
	return wire.Fail(wire.WaitConditionTimedOut, "%s within %s", what, k.Timeout).WithRepair("%s", repair)
}

// lookGrace is how far past its timeout a wait lets a look at a busy page run.
const lookGrace = 5 * time.Second

// Await looks until look is done or the condition's time is up.
func (k *condition) Await(ctx context.Context, page *browser.Page, look func(context.Context) (bool, error)) (bool, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, k.Timeout+lookGrace, k.unmet())
	defer cancel()
	return page.Until(ctx, k.Timeout, func() (bool, error) { return look(ctx) })
}
