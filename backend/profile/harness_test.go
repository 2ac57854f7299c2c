package profile

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"bobby/backend/auth"
	"bobby/backend/browser/browsertest"
	"bobby/backend/browser/driver"
	"bobby/backend/config"
	"bobby/backend/wire"
)

func TestMain(m *testing.M) {
	if home := os.Getenv(victimHome); home != "" {
		runVictim(config.Home(home), os.Getenv(victimBrowser))
	}
	browsertest.Main(m)
}

// rig is a pool in a home of its own, whose browsers say which process they are.
type rig struct {
	*Pool
	t        *testing.T
	ctx      context.Context
	home     config.Home
	settings config.Browser
	pidFile  string
}

func newRig(t *testing.T) *rig {
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	t.Cleanup(cancel)
	r := &rig{t: t, ctx: ctx, home: config.Home(t.TempDir()), pidFile: filepath.Join(t.TempDir(), "pid")}
	r.settings = config.Browser{Headless: true, Executable: r.launcher(browsertest.Chromium), FirefoxExecutable: r.launcher(browsertest.Firefox)}
	r.restart()
	t.Cleanup(func() { r.must(r.Close(context.Background())) })
	return r
}

func (r *rig) launcher(engine *browsertest.Engine) string {
	path := filepath.Join(filepath.Dir(r.pidFile), engine.Name)
	r.must(os.WriteFile(path, fmt.Appendf(nil, "#!/bin/sh\necho $$ >'%s'\nexec '%s' \"$@\"\n", r.pidFile, engine.Executable(r.t)), 0o700))
	return path
}

// restart stands for stopping the runtime and starting it again.
func (r *rig) restart() {
	if r.Pool != nil {
		r.must(r.Close(r.ctx))
	}
	r.Pool = NewPool(r.home, func() config.Browser { return r.settings })
	<-r.tidied // tidying reads the settings, which the test may change next
}

func onEachEngine(t *testing.T, test func(t *testing.T, r *rig, engine wire.Engine)) {
	for _, engine := range browsertest.Engines(t) {
		t.Run(engine.Name, func(t *testing.T) { test(t, newRig(t), wire.Engine(engine.Name)) })
	}
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// refused checks a failure's code, and that it says why.
func (r *rig) refused(err error, code wire.Code, words string) {
	r.t.Helper()
	if !wire.HasCode(err, code) || !strings.Contains(err.Error(), words) {
		r.t.Errorf("got %v; want %s, saying %q", err, code, words)
	}
}

func (r *rig) until(what string, holds func() bool) {
	r.t.Helper()
	for !holds() {
		select {
		case <-r.ctx.Done():
			r.t.Fatalf("never saw %s", what)
		case <-time.After(10 * time.Millisecond):
		}
	}
}

func (r *rig) ended(lease *Lease) {
	r.t.Helper()
	r.until("the lease end", func() bool { return lease.life.Err() != nil })
}

func (r *rig) pair(request wire.Pairing) wire.Profile {
	r.t.Helper()
	paired, err := r.Pair(request)
	r.must(err)
	return paired
}

func (r *rig) remove(id string) {
	r.t.Helper()
	_, err := r.Remove(r.ctx, id, func() error { return nil })
	r.must(err)
}

func (r *rig) tryOpen(id string) (*Lease, error) {
	return r.Open(r.ctx, Request{Profile: id, Principal: auth.Local})
}

func (r *rig) lease(id string) *Lease {
	r.t.Helper()
	lease, err := r.tryOpen(id)
	r.must(err)
	return lease
}

// lastBrowser is the process that the rig's launchers started last.
func (r *rig) lastBrowser() int {
	r.t.Helper()
	data, err := os.ReadFile(r.pidFile)
	r.must(err)
	pid, err := strconv.Atoi(strings.TrimSpace(string(data)))
	r.must(err)
	return pid
}

func running(pid int) bool {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	return err == nil && !strings.Contains(string(stat), ") Z ")
}

// account is a site that signs a visitor in at /in, until the browser quits or
// ?for= some seconds, and says at / who they are.
func account(t *testing.T) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		who := "nobody"
		if r.URL.Path == "/in" {
			who = "ada"
			seconds, _ := strconv.Atoi(r.FormValue("for"))
			http.SetCookie(w, &http.Cookie{Name: "user", Value: who, MaxAge: seconds, HttpOnly: true})
		} else if cookie, err := r.Cookie("user"); err == nil {
			who = cookie.Value
		}
		w.Header().Set("Cache-Control", "no-store")
		fmt.Fprintf(w, "<!doctype html><title>%s</title>", who)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

// titleAt visits an address in a new page.
func (r *rig) titleAt(in driver.Context, url string) string {
	r.t.Helper()
	page, err := in.NewPage(r.ctx)
	r.must(err)
	r.must(page.Navigate(r.ctx, url))
	var title []byte
	r.until("a title", func() bool {
		title, _ = page.Evaluate(r.ctx, "document.title")
		return len(title) > len(`""`)
	})
	return strings.Trim(string(title), `"`)
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %v; want %v", what, got, want)
	}
}

func dirWith(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}
