package profile

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"bobby/backend/browser/driver"
	"bobby/backend/wire"
)

func TestDisposableSessionsShareABrowserButNoState(t *testing.T) {
	onEachEngine(t, func(t *testing.T, r *rig, engine wire.Engine) {
		site, id := account(t), disposableOn(engine).ID
		r.settings.Profile = id
		r.Warm()
		refusal := errors.New("not there")
		first, err := r.Open(r.ctx, Request{Principal: "anyone", Guard: func(url string) error {
			if url == site+"/denied" {
				return refusal
			}
			return nil
		}})
		r.must(err)
		browser := r.lastBrowser()
		warm, err := first.NewPage(r.ctx)
		r.must(err)
		if err := warm.Navigate(r.ctx, site+"/denied"); !errors.Is(err, refusal) {
			t.Errorf("the warm page passed the guard: %v", err)
		}
		equal(t, "signing in", r.titleAt(first, site+"/in"), "ada")
		equal(t, "another session", r.titleAt(r.lease(id), site), "nobody")
		equal(t, "the browser", r.lastBrowser(), browser)
		equal(t, "memory", first.Memory, map[wire.Engine]string{wire.Chromium: Managed}[engine])

		// A browser that dies fails its own calls, and the next session starts another.
		waiting := make(chan error)
		go func() { _, err := warm.Evaluate(r.ctx, "new Promise(done => window.done = done)"); waiting <- err }()
		r.must(syscall.Kill(browser, syscall.SIGKILL))
		if err := <-waiting; !errors.Is(err, driver.ErrClosed) {
			t.Errorf("a call in flight ended with %v", err)
		}
		equal(t, "the next session", r.titleAt(r.lease(id), site), "nobody")
		r.ended(first)
		r.must(first.Close(r.ctx))

		r.must(r.Close(r.ctx))
		equal(t, "a browser outlives the pool", running(r.lastBrowser()), false)
		equal(t, "disposable files remain", exists(r.scratch), false)
	})
}

func TestASignInIsSharedAndSurvivesARestart(t *testing.T) {
	onEachEngine(t, func(t *testing.T, r *rig, engine wire.Engine) {
		site := account(t)
		r.pair(wire.Pairing{ID: "work", Engine: engine, Allow: []wire.AgentName{"local", "helper"}})
		_, err := r.Open(r.ctx, Request{Profile: "work", Principal: "stranger"})
		r.refused(err, wire.PolicyDenied, "may not use")

		mine := r.lease("work")
		equal(t, "memory", mine.Memory, "work")
		r.titleAt(mine, site+"/in")
		helper, err := r.Open(r.ctx, Request{Profile: "work", Principal: "helper"})
		r.must(err)
		equal(t, "a second agent", r.titleAt(helper, site), "ada")
		r.refused(r.Show(r.ctx, "work", nil), wire.InvalidRequest, "agents are using")

		_, err = r.Allow("work", []wire.AgentName{"local"})
		r.must(err)
		r.ended(helper)
		r.must(helper.Close(r.ctx))
		equal(t, "the agent that remains", r.titleAt(mine, site), "ada")
		r.must(mine.Close(r.ctx))
		equal(t, "after every page closed", r.titleAt(r.lease("work"), site), "ada")

		r.restart()
		last := r.lease("work")
		equal(t, "after a restart", r.titleAt(last, site), "ada")
		r.remove("work")
		r.ended(last)
		equal(t, "its browser runs on", running(r.lastBrowser()), false)
	})
}

func TestPreferTakesTheFirstThatStarts(t *testing.T) {
	r := newRig(t)
	broken := filepath.Join(t.TempDir(), "firefox")
	r.must(os.WriteFile(broken, []byte("#!/bin/sh\necho 'no libgtk' >&2\nexit 3\n"), 0o700))
	r.settings.FirefoxExecutable, r.settings.Prefer = broken, []string{"firefox", "chromium"}
	lease := r.lease("")
	equal(t, "the engine", lease.Engine, wire.Chromium)
	equal(t, "memory", lease.Memory, "")
	equal(t, "memory when asked for by name", r.lease(Managed).Memory, Managed)

	r.settings.Executable = filepath.Join(t.TempDir(), "missing")
	_, err := r.tryOpen("")
	r.refused(err, wire.BrowserLaunchFailed, "exit status 3: no libgtk")
	r.refused(err, wire.BrowserLaunchFailed, "[browser] executable names")
	equal(t, "a session from before the change", r.titleAt(lease, account(t)), "nobody")
}

func TestIdleAndHungBrowsersAreLetGo(t *testing.T) {
	r := newRig(t)
	r.idleTime = 50 * time.Millisecond
	r.must(r.lease(Managed).Close(r.ctx))
	idle := r.lastBrowser()
	r.until("the idle browser exit", func() bool { return !running(idle) })

	held := r.lease(Managed)
	hung := r.lastBrowser()
	r.answerTime = 3 * time.Second
	r.must(syscall.Kill(hung, syscall.SIGSTOP))
	r.until("a session on another browser", func() bool { _, err := r.tryOpen(Managed); return err == nil })
	r.ended(held)
	r.until("the hung browser exit", func() bool { return !running(hung) })
}
