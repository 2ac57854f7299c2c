package process

import (
	"context"
	"os"
	"os/exec"
	"runtime"
	"time"

	"bobby/backend/wire"
)

const showTime = time.Minute

// Show runs the program for a person until ctx ends or they quit it, and returns once it is up.
func (p Program) Show(ctx context.Context, configured string, flags []string, isUp func() bool) (closed <-chan struct{}, err error) {
	path, err := p.Find(configured)
	if err != nil {
		return nil, err
	}
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" && os.Getenv("WAYLAND_DISPLAY") == "" {
		return nil, wire.Fail(wire.BrowserLaunchFailed, "bobby's runtime has no display to show %s on", p.Name).
			WithRepair("run `bobby stop`, then try again from a desktop session")
	}
	proc, err := Start(exec.Command(path, flags...), "")
	if err != nil {
		return nil, p.LaunchFailure(err)
	}
	starting, cancel := context.WithTimeout(ctx, showTime)
	defer cancel()
	if err := proc.Await(starting, isUp); err != nil {
		proc.Kill()
		return nil, p.LaunchFailure(err)
	}
	go func() {
		select {
		case <-ctx.Done():
			proc.Interrupt()
		case <-proc.done:
		}
	}()
	return proc.done, nil
}
