// Package firefox drives stock Firefox over WebDriver BiDi.
//
// It changes a durable profile's preferences only while it runs, turns off none
// of its protections, and puts every one back. A Firefox that it attaches to
// keeps running, and keeps the tabs that bobby did not open.
package firefox

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"bobby/backend/browser/driver"
	"bobby/backend/browser/internal/process"
	"bobby/backend/browser/internal/rpc"
)

// portFile is where Firefox says which port it chose.
const portFile = "WebDriverBiDiServer.json"

var program = process.Program{
	Name:      "Firefox",
	Install:   "Firefox or Firefox ESR",
	ConfigKey: "firefox_executable",
	Commands:  []string{"firefox", "firefox-esr", "org.mozilla.firefox"},
	Linux: []string{
		"/usr/bin/firefox", "/usr/bin/firefox-esr", "/opt/firefox/firefox", "/snap/bin/firefox",
		"/var/lib/flatpak/exports/bin/org.mozilla.firefox",
	},
	MacOS:   []string{"Firefox.app/Contents/MacOS/firefox", "Firefox Developer Edition.app/Contents/MacOS/firefox"},
	Windows: []string{`Mozilla Firefox\firefox.exe`, `Firefox Developer Edition\firefox.exe`},
}

// Find returns the configured Firefox, or else the first one installed.
func Find(configured string) (string, error) { return program.Find(configured) }

// Start launches a Firefox, or attaches to one. Its errors are *wire.Failure.
func Start(ctx context.Context, options driver.Options) (driver.Browser, error) {
	if options.AttachURL != "" {
		return attach(ctx, options)
	}
	path, err := Find(options.Executable)
	if err != nil {
		return nil, err
	}
	if err := claim(ctx, options.ProfileDir); err != nil {
		return nil, err
	}
	scratch, err := process.NewScratch(options.TempDir)
	if err != nil {
		return nil, program.LaunchFailure(err)
	}
	dir := cmp.Or(options.ProfileDir, scratch.Profile())
	var cookies []sessionCookie
	if options.KeepSignIns {
		cookies = sessionCookies(dir)
	}
	if err := applyPreferences(dir, preferencesFor(options)); err != nil {
		scratch.Remove()
		return nil, program.LaunchFailure(err)
	}
	b, err := launch(ctx, command(path, dir, options.Headless), dir, scratch, options)
	if err != nil {
		return nil, program.LaunchFailure(errors.Join(err, Restore(context.WithoutCancel(ctx), options.ProfileDir)))
	}
	b.setCookies(ctx, cookies)
	return b, nil
}

// claim makes sure that no Firefox holds a durable profile, and that it is as its owner left it.
func claim(ctx context.Context, dir string) error {
	err := Restore(ctx, dir)
	if errors.Is(err, errInUse) {
		return program.InUseFailure(dir)
	}
	if err != nil {
		return program.LaunchFailure(err)
	}
	return nil
}

func profileFlags(dir, system string) []string {
	flags := []string{"--profile", dir, "--no-remote"}
	if system == "windows" {
		flags = append(flags, "--wait-for-browser") // its launcher would exit at once
	}
	return flags
}

func command(path, dir string, headless bool) *exec.Cmd {
	flags := append(profileFlags(dir, runtime.GOOS), "--remote-debugging-port", "0")
	if headless {
		flags = append(flags, "--headless")
	}
	cmd := exec.Command(path, append(flags, driver.BlankURL)...)
	cmd.Env = append(os.Environ(), "MOZ_CRASHREPORTER_DISABLE=1", "MOZ_DISABLE_AUTO_SAFE_MODE=1",
		"MOZ_HEADLESS_WIDTH=1920", "MOZ_HEADLESS_HEIGHT=1080")
	return cmd
}

func launch(ctx context.Context, cmd *exec.Cmd, dir string, scratch process.Scratch, options driver.Options) (*browser, error) {
	proc, err := process.Start(cmd, scratch)
	if err != nil {
		return nil, err
	}
	var address string
	err = proc.Await(ctx, func() bool { address = listeningAt(dir); return address != "" })
	if err == nil {
		err = recordRun(dir)
	}
	var transport rpc.Transport
	if err == nil {
		transport, err = rpc.Dial(ctx, address)
	}
	if err != nil {
		proc.Kill()
		return nil, err
	}
	b := newBrowser(transport, options, proc, scratch.Downloads())
	if err := b.handshake(ctx); err != nil {
		proc.Kill()
		<-b.done
		return nil, err
	}
	return b, nil
}

func listeningAt(dir string) string {
	var server struct {
		Host string `json:"ws_host"`
		Port int    `json:"ws_port"`
	}
	data, err := os.ReadFile(filepath.Join(dir, portFile))
	if err != nil || json.Unmarshal(data, &server) != nil {
		return ""
	}
	return "ws://" + net.JoinHostPort(server.Host, strconv.Itoa(server.Port)) + "/session"
}

func attach(ctx context.Context, options driver.Options) (driver.Browser, error) {
	address, err := url.Parse(options.AttachURL)
	if err != nil {
		return nil, program.AttachFailure(err)
	}
	if strings.Trim(address.Path, "/") == "" {
		address.Path = "/session" // Firefox prints its address without it
	}
	transport, err := rpc.Dial(ctx, address.String())
	if err != nil {
		return nil, program.AttachFailure(err)
	}
	b := newBrowser(transport, options, nil, "")
	if err := b.handshake(ctx); err != nil {
		_ = b.Close(ctx)
		if rpc.Refused(err, "Maximum number of active sessions") {
			err = errors.New("it serves one client at a time, and has or had another, so restart it")
		}
		return nil, program.AttachFailure(err)
	}
	return b, nil
}

// Show opens a profile for a person, with no automation, until ctx ends or they quit it.
func Show(ctx context.Context, options driver.Options) (closed <-chan struct{}, err error) {
	if err := claim(ctx, options.ProfileDir); err != nil {
		return nil, err
	}
	dir := options.ProfileDir
	if options.Proxy != "" { // the next claim takes these out again
		if err := applyPreferences(dir, proxyPreferences(options.Proxy)); err != nil {
			return nil, program.LaunchFailure(err)
		}
	}
	return program.Show(ctx, options.Executable, profileFlags(dir, runtime.GOOS), func() bool { return InUse(dir) })
}
