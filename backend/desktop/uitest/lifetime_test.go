package uitest

import (
	"errors"
	"testing"

	"bobby/backend/client"
	"bobby/backend/daemon"
	"bobby/backend/desktop"
	"bobby/backend/wire"
)

func (o owner) startHeadless() *daemon.Daemon {
	o.t.Helper()
	headless, err := daemon.Start(o.t.Context(), daemon.Options{Home: o.home})
	must(o.t, err)
	o.t.Cleanup(func() { must(o.t, headless.Close()) })
	return headless
}

func (o owner) running() bool {
	_, err := client.Dial(o.t.Context(), o.home)
	return err == nil
}

func isClosed(done <-chan struct{}) bool {
	select {
	case <-done:
		return true
	default:
		return false
	}
}

func TestTheAppTakesOverFromARuntimeThatEnds(t *testing.T) {
	o := newOwner(t)
	headless := o.startHeadless()
	w := o.openWindow("Home")
	w.see("Ready for agents")

	must(t, headless.Close())
	eventually(t, func() string { return unless(o.running(), "nothing runs") })
	ask(o, wire.OpSetSwitches, wire.SwitchChange{Serve: new(false)})
	w.see("Paused")
}

func TestOnlyQuitStopsARuntimeThatTheAppDidNotStart(t *testing.T) {
	o := newOwner(t)
	headless := o.startHeadless()
	app, _ := o.openApp()
	must(t, app.Close())
	if !o.running() {
		t.Fatal("closing the app stopped the runtime")
	}

	app, _ = o.openApp()
	app.Quit()
	eventually(t, func() string {
		return unless(isClosed(app.Done()) && isClosed(headless.Done()), "something still runs")
	})
}

func TestStoppingTheRuntimeEndsTheAppThatHostsIt(t *testing.T) {
	o := newOwner(t)
	app, _ := o.openApp()
	ask(o, wire.OpStop, wire.None{})
	eventually(t, func() string { return unless(isClosed(app.Done()), "the app goes on") })
	if o.running() {
		t.Error("the app started the runtime again")
	}
}

func TestASecondLaunchRaisesTheFirst(t *testing.T) {
	o := newOwner(t)
	_, first := o.openApp()
	if _, err := desktop.Open(t.Context(), daemon.Options{Home: o.home}, &desk{}); !errors.Is(err, desktop.ErrAlreadyOpen) {
		t.Fatalf("the second launch got %v", err)
	}
	eventually(t, func() string {
		_, raised := first.state()
		return unless(raised == 1, "the first window was raised %d times", raised)
	})
}

func TestTheWindowCannotActAsAnAgent(t *testing.T) {
	app, _ := newOwner(t).openApp()
	if _, err := client.Do(t.Context(), app, wire.OpCallTool, wire.ToolRequest{Tool: "runtime_info"}); !wire.HasCode(err, wire.NotFound) {
		t.Errorf("CallTool from the window got %v", err)
	}
}

func TestABrokenConfigIsExplainedAndThenOutlived(t *testing.T) {
	o := newOwner(t)
	good := o.read(o.home.ConfigFile())
	o.writeConfig("[server]\nprot = 0\n")
	w := o.openWindow("Home")
	w.see("bobby can’t start", "config.toml", "prot")
	w.audit("stopped")

	o.writeConfig(good)
	w.see("Ready for agents")
}
