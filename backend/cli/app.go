package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"

	"github.com/spf13/cobra"

	"bobby/backend/config"
	"bobby/backend/daemon"
)

// Launch is how the desktop app was asked for.
type Launch struct {
	Runtime daemon.Options
	// Hidden starts it in the tray, without showing the window.
	Hidden bool
}

// Window runs the desktop app until it quits. Only bobby-desktop sets it: the
// static program starts that one instead.
var Window func(context.Context, Launch) error

func init() {
	register(appCommand)
	bare = func(cmd *cobra.Command, a *app) error { return openApp(cmd, a, false) }
}

func appCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{Use: "app", Short: "Open the desktop app, as bobby alone does", Args: cobra.NoArgs}
	hidden := cmd.Flags().Bool("hidden", false, "start in the tray, without showing the window")
	home := cmd.Flags().String("home", "", "use this `DIR` as "+config.HomeEnv+", for launchers that set no variables")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *home != "" {
			if err := os.Setenv(config.HomeEnv, *home); err != nil {
				return err
			}
		}
		return openApp(cmd, a, *hidden)
	}
	return cmd
}

func openApp(cmd *cobra.Command, a *app, hidden bool) error {
	if !hasDisplay() {
		return serveInstead(cmd, a, errors.New("there is no display"))
	}
	if Window == nil {
		program, err := desktopProgram()
		if err != nil {
			return serveInstead(cmd, a, err)
		}
		return handOver(program)
	}
	home, configFile, err := a.paths()
	if err != nil {
		return err
	}
	return Window(cmd.Context(), Launch{Runtime: daemon.Options{Home: home, ConfigFile: configFile}, Hidden: hidden})
}

func serveInstead(cmd *cobra.Command, a *app, why error) error {
	notef(cmd, "bobby: %v, so it serves without a window\n", why)
	return serve(cmd, a, serveOptions{})
}

func hasDisplay() bool {
	return runtime.GOOS == "windows" || runtime.GOOS == "darwin" || os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != ""
}

// desktopProgram finds bobby-desktop beside this program.
func desktopProgram() (string, error) {
	self, err := os.Executable()
	if err == nil {
		self, err = filepath.EvalSymlinks(self)
	}
	if err != nil {
		return "", err
	}
	program, err := exec.LookPath(filepath.Join(filepath.Dir(self), "bobby-desktop"))
	if err != nil {
		return "", fmt.Errorf("there is no bobby-desktop in %s", filepath.Dir(self))
	}
	return program, nil
}

// handOver gives the same arguments to the program: in this process, so that
// signals reach it, or on Windows in one of its own.
func handOver(program string) error {
	if runtime.GOOS == "windows" {
		return exec.Command(program, os.Args[1:]...).Start()
	}
	return syscall.Exec(program, append([]string{program}, os.Args[1:]...), os.Environ())
}
