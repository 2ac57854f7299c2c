package chromium

import (
	"cmp"
	"context"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"bobby/backend/browser/driver"
	"bobby/backend/wire"
)

// portFile is where a browser that allows debugging says how to reach it.
const portFile = "DevToolsActivePort"

const switchOn = "in Chrome 144 or later, open chrome://inspect/#remote-debugging and switch on Allow remote debugging"

// everydayDirs are where the browsers keep their owner's everyday profile.
func everydayDirs() []string {
	root, _ := os.UserConfigDir()
	home, _ := os.UserHomeDir()
	names := []string{"google-chrome", "chromium", "microsoft-edge", "BraveSoftware/Brave-Browser", "google-chrome-beta"}
	var elsewhere []string
	switch runtime.GOOS {
	case "darwin":
		names = []string{"Google/Chrome", "Chromium", "Microsoft Edge", "BraveSoftware/Brave-Browser"}
	case "windows":
		root = os.Getenv("LocalAppData")
		names = []string{"Google/Chrome/User Data", "Chromium/User Data", "Microsoft/Edge/User Data", "BraveSoftware/Brave-Browser/User Data"}
	default:
		root = cmp.Or(os.Getenv("CHROME_CONFIG_HOME"), root)
		elsewhere = []string{filepath.Join(home, "snap", "chromium", "common", "chromium")}
	}
	var dirs []string
	for _, name := range names {
		dirs = append(dirs, filepath.Join(root, filepath.FromSlash(name)))
	}
	return append(dirs, elsewhere...)
}

// FindRunning returns the folder and the debugging address of the owner's
// running browser: the one on dir or, with none given, the first everyday one
// that allows debugging. The address changes whenever the browser restarts.
func FindRunning(ctx context.Context, dir string) (found, address string, err error) {
	dirs := []string{dir}
	if dir == "" {
		dirs = everydayDirs()
	}
	runs := false
	for _, each := range dirs {
		if address := debuggingAddress(ctx, each); address != "" {
			return each, address, nil
		}
		runs = runs || InUse(each)
	}
	if runs {
		return "", "", wire.Fail(wire.BrowserLaunchFailed, "the everyday Chrome is running, but does not allow remote debugging").WithRepair(switchOn)
	}
	return "", "", wire.Fail(wire.BrowserLaunchFailed, "the everyday Chrome is not running").WithRepair("start it; the first time, %s", switchOn)
}

// debuggingAddress only knocks, since Chrome asks its owner about each WebSocket. The file outlives the browser.
func debuggingAddress(ctx context.Context, dir string) string {
	data, _ := os.ReadFile(filepath.Join(dir, portFile)) // without it there is no address
	lines := strings.Fields(string(data))
	if len(lines) != 2 || !strings.HasPrefix(lines[1], "/") {
		return ""
	}
	if _, err := strconv.ParseUint(lines[0], 10, 16); err != nil {
		return ""
	}
	host := net.JoinHostPort("127.0.0.1", lines[0])
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", host)
	if err != nil {
		return ""
	}
	_ = conn.Close()
	return "ws://" + host + lines[1]
}

func attachRunning(ctx context.Context, options driver.Options) (driver.Browser, error) {
	var err error
	if _, options.AttachURL, err = FindRunning(ctx, options.RunningDir); err != nil {
		return nil, err
	}
	b, err := attach(ctx, options)
	if err != nil {
		return nil, wire.Fail(wire.BrowserLaunchFailed, "the everyday Chrome did not let bobby in").
			WithRepair("ask the owner to choose Allow when Chrome asks about remote debugging, then try again")
	}
	return b, nil
}
