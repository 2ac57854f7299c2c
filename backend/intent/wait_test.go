package intent_test

import (
	"testing"

	"bobby/backend/wire"
)

func TestWait(t *testing.T) {
	element := func(id, state string) string {
		return `{"kind":"element","target":{"css":"#` + id + `"},"state":"` + state + `"}`
	}
	value := func(id, kind, value string) string {
		return `{"kind":"value","target":{"css":"#` + id + `"},"matcher":{"kind":"` + kind + `","value":"` + value + `"}}`
	}
	never := func(condition string) step { return waitFor(0, condition).fails(wire.WaitConditionTimedOut) }
	play(t, []scenario{{
		name: "every element state",
		page: `<button id=on>On</button><button id=off disabled>Off</button><p id=unseen hidden>Unseen</p>`,
		steps: []step{
			waitFor(0, element("unseen", "attached")), never(element("absent", "attached")),
			waitFor(0, element("absent", "detached")), never(element("unseen", "detached")),
			waitFor(0, element("on", "visible")), never(element("unseen", "visible")),
			waitFor(0, element("unseen", "hidden")), never(element("on", "hidden")),
			waitFor(0, element("on", "enabled")), never(element("off", "enabled")),
			waitFor(0, element("off", "disabled")), never(element("on", "disabled")),
		},
	}, {
		name:   "text counts once it is visible, in frames and closed roots too",
		page:   `<p hidden>Draft</p><div id=h></div><iframe src="{{OTHER}}/inner"></iframe><script>h.attachShadow({mode: "closed"}).innerHTML = "<p>Sealed</p>"</script>`,
		others: map[string]string{"/inner": `<script>setTimeout(() => document.body.append("Framed"), 200)</script><body>`},
		steps:  []step{waitFor(ample, says("Framed")), waitFor(ample, says("Sealed")), never(says("Draft"))},
	}, {
		name: "a value can be matched, unless it is sensitive",
		page: `<input id=total value=42><input id=pw type=password value=hush>`,
		steps: []step{
			waitFor(0, value("total", "regex", "^4.$")), never(value("total", "exact", "4")),
			waitFor(0, value("pw", "exact", "hush")).fails(wire.TargetNotActionable),
			never(element("pw[value^=h]", "attached")), never(element("total:has(+[value^=h])", "attached")),
			waitFor(0, element("total[value='42']", "attached")),
			waitFor(0, value("pw", "exact", "wrong")).fails(wire.TargetNotActionable),
		},
	}, {
		name: "quiet waits for a chain of requests, and not for an unread body",
		page: `<script>fetch("/unread"); (async () => { for (const n of [1, 2, 3]) await fetch("/send?ms=150&n=" + n); document.write("Loaded") })()</script>`,
		steps: []step{
			waitFor(ample, `{"kind":"networkQuiet","idleMs":600}`), waitFor(0, says("Loaded")),
			waitFor(ample, `{"kind":"document","ready":"networkIdle"}`),
		},
	}, {
		name: "quiet honours what it is told to ignore",
		page: `<script>new EventSource("/stream")</script>`,
		steps: []step{
			waitFor(little, `{"kind":"networkQuiet","idleMs":900}`).fails(wire.WaitConditionTimedOut),
			waitFor(ample, `{"kind":"networkQuiet","idleMs":50,"ignoreLongLived":true}`),
			waitFor(ample, `{"kind":"networkQuiet","idleMs":50,"ignoreUrlSubstrings":["/stream"]}`),
			waitFor(ample, `{"kind":"networkQuiet","idleMs":50,"ignoreResourceTypes":["EventSource"]}`),
			waitFor(ample, `{"kind":"networkQuiet","idleMs":50,"maxInFlight":1}`),
		},
	}})
}
