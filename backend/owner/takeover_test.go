package owner

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"bobby/backend/auth"
	"bobby/backend/browser/browsertest"
	"bobby/backend/config"
	"bobby/backend/runtime"
	"bobby/backend/runtime/shoptest"
	"bobby/backend/wire"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

// visit is an agent's session, with the owner beside it.
type visit struct {
	*Owner
	t       *testing.T
	started wire.Outcome
	session wire.SessionID
}

func startVisit(t *testing.T, engine *browsertest.Engine, address string) *visit {
	t.Helper()
	v, profile := &visit{Owner: ownerOf(t, config.Home(t.TempDir())), t: t}, "default"
	must(t, v.rt.ConfigFile().Edit(func(c *config.Config) {
		if c.Browser.Executable = browsertest.Chromium.Executable(t); engine == browsertest.Firefox {
			c.Browser.FirefoxExecutable, profile = engine.Executable(t), "firefox"
		}
	}))
	v.started = v.call("workflow_start", `"url":%q,"profile":%q,"executionPolicy":{"javascriptEvaluation":true}`, address, profile)
	v.want(v.started, "")
	v.session.SessionID = v.started.SessionID
	return v
}

// call runs a tool on the session, with further arguments made from a format.
func (v *visit) call(tool, format string, args ...any) wire.Outcome {
	members := fmt.Sprintf(format, args...)
	if handle := v.started.WorkflowHandle; handle != "" {
		members = strings.TrimSuffix(fmt.Sprintf(`"workflowHandle":%q,%s`, handle, members), ",")
	}
	call, err := wire.DecodeCall(tool, []byte("{"+members+"}"))
	if err != nil {
		return wire.Refused(err)
	}
	outcome, err := v.rt.Execute(v.t.Context(), runtime.Caller{Principal: auth.Agent("local", wire.CapJavaScriptEvaluate)}, call)
	if err != nil {
		return wire.Refused(err)
	}
	return outcome
}

// later starts a call, and returns once it is running.
func (v *visit) later(tool, members string) <-chan wire.Outcome {
	ended := make(chan wire.Outcome, 1)
	go func() { ended <- v.call(tool, "%s", members) }()
	v.until(tool+" to run", func() bool { return v.rt.LiveSessions()[0].Running == tool })
	return ended
}

func (v *visit) until(what string, holds func() bool) {
	v.t.Helper()
	for limit := time.Now().Add(time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(limit) {
			v.t.Fatal("gave up waiting for " + what)
		}
	}
}

// want checks an outcome's code, where "" is none, and returns it as JSON.
func (v *visit) want(outcome wire.Outcome, code wire.Code, words ...string) string {
	v.t.Helper()
	text, _ := json.Marshal(outcome)
	wrong := (outcome.Error == nil) != (code == "") || outcome.Error != nil && outcome.Error.Code != code
	for _, word := range words {
		wrong = wrong || !strings.Contains(string(text), word)
	}
	if wrong {
		v.t.Fatalf("want %q with %q, got %s", code, words, text)
	}
	return string(text)
}

func (v *visit) do(gestures ...wire.Gesture) {
	v.t.Helper()
	_, err := v.TakeOverInput(v.t.Context(), wire.OwnerInput{SessionID: v.session.SessionID, Gestures: gestures})
	must(v.t, err)
}

func (v *visit) see(what string, shows func(wire.OwnerView) bool) {
	v.t.Helper()
	v.until(what, func() bool {
		view, err := v.TakeOverView(v.t.Context(), v.session)
		return err == nil && shows(view)
	})
}

const waitForever = `"condition":{"kind":"url","matcher":{"kind":"contains","value":"never"}},"timeoutMs":300000`

// signIn is below the fold, so that it takes the wheel to reach it. Its site repeats all that it is sent.
const signIn = `<body style="margin:0;height:3000px" onscroll="f.style.top = scrollY + 'px'">
<form id=f action=/echo style="position:absolute;top:2000px" onsubmit="console.log('a page only the owner saw'); return confirm('Sign in?')">
<input name=user aria-label=User style="display:block;height:100px"><input name=word type=password aria-label=Password><button>Go</button></form>
<script>onscroll = () => { f.style.position = 'fixed'; f.style.top = 0; location.hash = '/scrolled' }</script>`

func TestTheOwnerSignsInForAnAgentThatLearnsNothingOfIt(t *testing.T) {
	const user, password = "canary-ada", "Canary pw 7719!"
	for _, engine := range browsertest.Engines(t) {
		t.Run(engine.Name, func(t *testing.T) {
			v := startVisit(t, engine, shoptest.Start(t).Page(signIn))
			v.want(v.call("owner_help", `"message":"Please sign in"`), wire.AwaitingOwner, "window is not open", "run `bobby`")
			go func() { _, _ = v.WindowOpen(t.Context(), wire.None{}) }()
			v.want(v.call("dialog", `"action":"dismiss"`), "")
			watching := v.later("wait_for", waitForever)
			_, err := v.TakeOver(t.Context(), v.session)
			must(t, err)
			v.want(<-watching, wire.AwaitingOwner)
			for _, tool := range []string{"inspect", "screenshot", "console_log", "page_list", "page_open", "page_close", "session_close"} {
				v.want(v.call(tool, ""), wire.AwaitingOwner)
			}
			v.want(v.call("workflow_run", `"steps":[{"tool":"inspect"}]`), wire.AwaitingOwner)
			helped := v.later("owner_help", `"message":"Please sign in","timeoutMs":300000`)

			v.do(wire.Gesture{Kind: wire.GestureWheel, X: 300, Y: 300, DeltaY: 200})
			v.see("the scroll", func(view wire.OwnerView) bool { return strings.HasSuffix(view.URL, "#/scrolled") && len(view.PNG) > 0 })
			v.do(wire.Gesture{Kind: wire.GestureDown, X: 20, Y: 50}, wire.Gesture{Kind: wire.GestureUp, X: 20, Y: 50},
				wire.Gesture{Kind: wire.GesturePaste, Text: user}, wire.Gesture{Kind: wire.GestureKey, Text: "Tab"})
			for _, key := range append(strings.Split(password+"x", ""), "Backspace", "Enter") {
				v.do(wire.Gesture{Kind: wire.GestureKey, Text: key})
			}
			v.see("the dialog", func(view wire.OwnerView) bool { return view.Dialog != nil && view.Dialog.Message == "Sign in?" })
			v.do(wire.Gesture{Kind: wire.GestureAccept})
			v.see("the sign-in", func(view wire.OwnerView) bool {
				return strings.Contains(view.URL, "user=canary-ada&word=Canary+pw+7719%21") && len(view.PNG) > 0
			})
			_, err = v.HandBack(t.Context(), v.session)
			must(t, err)

			told := v.want(<-helped, "", `"glance"`, "/echo")
			for _, tool := range []string{"inspect", "a11y_snapshot", "console_log", "network_log", "page_list"} {
				told += v.want(v.call(tool, ""), "")
			}
			for _, hidden := range []string{user, "7719", "only the owner", "Sign in?"} {
				if strings.Contains(told, hidden) {
					t.Errorf("the agent was told %q in %s", hidden, told)
				}
			}
			v.want(v.call("evaluate_javascript", `"expression":"location.href"`), wire.PolicyDenied)
			if _, err = v.TakeOverView(t.Context(), v.session); err == nil {
				t.Error("the unmasked view outlived the take-over")
			}
		})
	}
}

func TestAnAgentHearsThatTheOwnerDeclinedOrStoppedIt(t *testing.T) {
	v := startVisit(t, browsertest.Chromium, shoptest.Start(t).Page("Hello"))
	v.want(v.call("owner_help", `"message":"Solve it"`), wire.AwaitingOwner)
	_, err := v.ResolveAttention(t.Context(), wire.AttentionAnswer{ID: wantState(t, v.Owner, wire.StateAttention).Attention[0].ID})
	must(t, err)
	v.want(v.call("owner_help", `"message":"Solve it"`), wire.PolicyDenied, "declined")

	v.want(v.call("evaluate_javascript", `"expression":"1"`), "")
	if _, err = v.TakeOver(t.Context(), v.session); !wire.HasCode(err, wire.PolicyDenied) {
		t.Errorf("taking over where a script may record keys: %v", err)
	}

	waiting := v.later("wait_for", waitForever)
	_, err = v.EndSession(t.Context(), v.session)
	must(t, err)
	for _, outcome := range []wire.Outcome{<-waiting, v.call("inspect", ""), v.call("page_list", "")} {
		if told := v.want(outcome, wire.PolicyDenied, "the owner stopped"); strings.Contains(told, "crash") || outcome.Error.Retryable {
			t.Errorf("the agent is told %s", told)
		}
	}
}
