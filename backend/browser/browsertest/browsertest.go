// Package browsertest gives tests real browsers, one per engine for a whole package.
//
// The browsers reach loopback only: 127.0.0.1, localhost and its subdomains. A
// missing browser fails the test. BOBBY_TEST_ENGINES=chromium narrows the engines,
// and BOBBY_TEST_ENGINES=chromium,firefox runs on both even what needs only one.
package browsertest

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"bobby/backend/browser/chromium"
	"bobby/backend/browser/driver"
	"bobby/backend/browser/firefox"
	"bobby/backend/browser/script"
)

// patience is long, since a loaded machine starts browsers slowly.
const patience = 2 * time.Minute

// Engine is one kind of browser.
type Engine struct {
	Name  string
	Start func(context.Context, driver.Options) (driver.Browser, error)

	find    func(configured string) (string, error)
	confine func(path string) (command string, err error)

	mu       sync.Mutex
	launcher string
	shared   driver.Browser
}

// Script is the page script that the browsers get. Only TestMain may change it.
var Script = script.Source()

// The engines.
var (
	Chromium = &Engine{Name: "chromium", Start: chromium.Start, find: chromium.Find, confine: confineChromium}
	Firefox  = &Engine{Name: "firefox", Start: firefox.Start, find: firefox.Find, confine: confineFirefox}
)

var (
	all = []*Engine{Chromium, Firefox}
	// dir holds launchers and profiles while Main runs.
	dir string
)

// Main runs a package's tests, then closes its browsers and exits. Call it from TestMain.
func Main(m *testing.M) { os.Exit(Run(m)) }

// Run is Main for a TestMain that has more to clean up; it returns the exit code.
func Run(m *testing.M) int {
	var err error
	if dir, err = os.MkdirTemp("", "browsertest-"); err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	defer func() { _ = os.RemoveAll(dir) }()
	code := m.Run()
	for _, engine := range all {
		if engine.shared != nil {
			_ = engine.shared.Close(context.Background())
		}
	}
	return code
}

// Engines lists the engines under test.
func Engines(t testing.TB) []*Engine {
	t.Helper()
	wanted := os.Getenv("BOBBY_TEST_ENGINES")
	engines := slices.DeleteFunc(slices.Clone(all), func(engine *Engine) bool {
		return wanted != "" && !slices.Contains(strings.Split(wanted, ","), engine.Name)
	})
	if len(engines) == 0 {
		t.Fatalf("BOBBY_TEST_ENGINES=%s names no engine", wanted)
	}
	return engines
}

// Each runs a subtest per engine, on the package's shared browser.
func Each(t *testing.T, test func(t *testing.T, browser driver.Browser)) {
	t.Helper()
	runOn(t, Engines(t), test)
}

// Any is Each for what Go decides alike on every engine. It runs on one, unless BOBBY_TEST_ENGINES names more.
func Any(t *testing.T, test func(t *testing.T, browser driver.Browser)) {
	t.Helper()
	engines := Engines(t)
	if os.Getenv("BOBBY_TEST_ENGINES") == "" {
		engines = engines[:1]
	}
	runOn(t, engines, test)
}

func runOn(t *testing.T, engines []*Engine, test func(t *testing.T, browser driver.Browser)) {
	t.Helper()
	for _, engine := range engines {
		t.Run(engine.Name, func(t *testing.T) { test(t, engine.Browser(t)) })
	}
}

// Browser returns the package's shared browser, which the test must not close.
func (e *Engine) Browser(t testing.TB) driver.Browser {
	t.Helper()
	options := e.Options(t)
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.shared != nil {
		select {
		case <-e.shared.Done():
		default:
			return e.shared
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	browser, err := e.Start(ctx, options)
	if err != nil {
		t.Fatalf("start %s: %v", e.Name, err)
	}
	e.shared = browser
	return browser
}

// Options start a headless, disposable browser of the test's own.
func (e *Engine) Options(t testing.TB) driver.Options {
	t.Helper()
	return driver.Options{Executable: e.Executable(t), Headless: true, TempDir: dir, Script: Script}
}

// NewContext opens a context that closes with the test.
func NewContext(t testing.TB, browser driver.Browser, options driver.ContextOptions) driver.Context {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	opened, err := browser.NewContext(ctx, options)
	if err != nil {
		t.Fatalf("open a context: %v", err)
	}
	t.Cleanup(func() {
		ctx, cancel := context.WithTimeout(context.Background(), patience)
		defer cancel()
		if err := opened.Close(ctx); err != nil {
			t.Errorf("close the context: %v", err)
		}
	})
	return opened
}

// NewPage opens a blank page, in an isolated context that closes with the test.
func NewPage(t testing.TB, browser driver.Browser) driver.Page {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	page, err := NewContext(t, browser, driver.ContextOptions{Isolated: true, DownloadDir: t.TempDir()}).NewPage(ctx)
	if err != nil {
		t.Fatalf("open a page: %v", err)
	}
	return page
}
