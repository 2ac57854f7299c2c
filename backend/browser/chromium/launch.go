// Package chromium drives Chrome, Chromium, Edge and Brave over the DevTools protocol.
//
// A browser that it starts opens no port, and exits when this process does. One
// that it attaches to keeps running, and keeps the tabs that bobby did not open.
package chromium

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"bobby/backend/browser/driver"
	"bobby/backend/browser/internal/process"
)

const quitTime = 3 * time.Second

var program = process.Program{
	Name:      "Chromium",
	Install:   "Chrome, Chromium, Edge or Brave",
	ConfigKey: "executable",
	Commands: []string{
		"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome",
		"microsoft-edge", "microsoft-edge-stable", "msedge", "brave-browser", "brave",
	},
	Linux: []string{
		"/usr/bin/chromium", "/usr/bin/chromium-browser", "/opt/google/chrome/chrome", "/snap/bin/chromium",
		"/opt/microsoft/msedge/msedge", "/opt/brave.com/brave/brave",
	},
	MacOS: []string{
		"Google Chrome.app/Contents/MacOS/Google Chrome", "Chromium.app/Contents/MacOS/Chromium",
		"Microsoft Edge.app/Contents/MacOS/Microsoft Edge", "Brave Browser.app/Contents/MacOS/Brave Browser",
	},
	Windows: []string{
		`Google\Chrome\Application\chrome.exe`, `Chromium\Application\chrome.exe`,
		`Microsoft\Edge\Application\msedge.exe`, `BraveSoftware\Brave-Browser\Application\brave.exe`,
	},
}

// Find returns the configured browser, or else the first one installed.
func Find(configured string) (string, error) { return program.Find(configured) }

// Start launches a browser, or attaches to one. Its errors are *wire.Failure.
func Start(ctx context.Context, options driver.Options) (driver.Browser, error) {
	switch {
	case options.Running:
		return attachRunning(ctx, options)
	case options.AttachURL != "":
		return attach(ctx, options)
	}
	path, err := Find(options.Executable)
	if err != nil {
		return nil, err
	}
	keyring, err := claim(ctx, options)
	if err != nil {
		return nil, err
	}
	scratch, err := process.NewScratch(options.TempDir)
	if err != nil {
		return nil, program.LaunchFailure(err)
	}
	cmd := exec.Command(path, append(automationFlags(options, scratch), keyring...)...)
	transport, proc, err := startPiped(cmd, scratch)
	if err != nil {
		return nil, program.LaunchFailure(err)
	}
	b := newBrowser(transport, options, proc, scratch.Downloads())
	if err := b.handshake(ctx); err != nil {
		proc.Kill()
		if ctx.Err() != nil {
			return nil, program.LaunchFailure("it did not answer in time")
		}
		return nil, program.LaunchFailure(proc.LastWords())
	}
	return b, nil
}

// Show opens a profile for a person, with no automation, until ctx ends or they quit it.
func Show(ctx context.Context, options driver.Options) (closed <-chan struct{}, err error) {
	keyring, err := claim(ctx, options)
	if err != nil {
		return nil, err
	}
	dir := options.ProfileDir
	startup, err := swapStartup(dir, continueOnStartup)
	if err != nil {
		return nil, program.LaunchFailure(err)
	}
	putBack := func() { _, _ = swapStartup(dir, startup) } // at worst the setting stays on
	quit, err := program.Show(ctx, options.Executable, append(profileFlags(dir, options), keyring...), func() bool { return InUse(dir) })
	if err != nil {
		putBack()
		return nil, err
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		<-quit
		putBack()
	}()
	return done, nil
}

// claim makes sure that no browser holds a durable profile, and returns the
// flags that let Chromium read its cookies.
func claim(ctx context.Context, options driver.Options) (keyring []string, err error) {
	// The browser of a runtime that was just killed may still be saving the profile.
	for start := time.Now(); InUse(options.ProfileDir); time.Sleep(20 * time.Millisecond) {
		if ctx.Err() != nil || time.Since(start) > quitTime {
			return nil, program.InUseFailure(options.ProfileDir)
		}
	}
	process.RemoveSocketDir(options.ProfileDir)
	if options.OwnProfile {
		// The last run's tabs would otherwise load again, unguarded.
		if err := os.RemoveAll(filepath.Join(options.ProfileDir, "Default", "Sessions")); err != nil {
			return nil, program.LaunchFailure(err)
		}
	}
	return keyringFlags(ctx, options.ProfileDir)
}

// profileFlags are the same whoever uses the profile, a person or an agent.
func profileFlags(dir string, options driver.Options) []string {
	flags := []string{"--user-data-dir=" + dir, "--no-first-run", "--no-default-browser-check"}
	if options.Proxy != "" {
		flags = append(flags, "--proxy-server="+strings.TrimSuffix(options.Proxy, "/"))
	}
	flags = append(flags, systemFlags(runtime.GOOS)...)
	if options.KeepSignIns {
		flags = append(flags, "--restore-last-session") // for the sign-ins that would end with the browser
	}
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox") // Chromium refuses to run as root with it
	}
	return flags
}

func systemFlags(system string) []string {
	if system == "windows" {
		return []string{"--edge-skip-compat-layer-relaunch"} // Edge would restart itself, and lose the pipe
	}
	return nil
}

func automationFlags(options driver.Options, scratch process.Scratch) []string {
	flags := append(profileFlags(cmp.Or(options.ProfileDir, scratch.Profile()), options),
		"--remote-debugging-pipe", "--no-startup-window", "--enable-automation",
		// Pages keep their pace out of sight, and every visit is a real request.
		"--disable-background-timer-throttling", "--disable-backgrounding-occluded-windows",
		"--disable-renderer-backgrounding", "--disable-ipc-flooding-protection", "--disable-back-forward-cache",
		// Nothing waits on a prompt that no agent can see.
		"--disable-hang-monitor", "--disable-popup-blocking",
		"--disable-search-engine-choice-screen", "--allow-pre-commit-input",
		"--disable-background-networking", "--disable-breakpad", "--disable-component-update",
		"--disable-default-apps", "--disable-sync", "--metrics-recording-only",
		"--disable-features="+strings.Join(disabledFeatures, ","),
	)
	if options.ProfileDir == "" {
		// On a durable profile these would hide its cookies' key and its extensions.
		flags = append(flags, "--password-store=basic", "--use-mock-keychain", "--disable-extensions",
			"--disable-component-extensions-with-background-pages", "--disable-field-trial-config")
	}
	if options.Headless {
		flags = append(flags, "--headless", "--hide-scrollbars", "--mute-audio", "--disable-gpu", "--disable-smooth-scrolling",
			// A headless browser claims to have no mouse, and sites then serve their touch layout.
			"--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4,"+
				// In a full-screen window, they would serve the layout of an installed app.
				"displayModeOverride=1")
	}
	return flags
}

var disabledFeatures = []string{
	// These load documents that the guard would not be asked about.
	"Prerender2", "HttpsUpgrades",
	// These drop input, or hold back what a new page draws.
	"PaintHolding",
	// This rebuilds the frame for each document, which makes a navigation a third slower.
	"RenderDocument",
	// These call home, or cost processes and start-up time.
	"Translate", "MediaRouter", "DialMediaRouteProvider", "GlobalMediaControls", "OptimizationHints",
	"AutofillServerCommunication", "LensOverlay",
	"WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "PreloadTopChromeWebUI",
	"InitialWebUI", "WebUIReloadButton",
	// These study each page for the browser's own ends.
	"SegmentationPlatform", "HistoryEmbeddings", "PageContentAnnotations", "AnnotatedPageContentExtraction", "Glic",
}
