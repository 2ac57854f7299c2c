package cli

import (
	"errors"
	"os"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"bobby/backend/client"
	"bobby/backend/daemon"
	"bobby/backend/wire"
)

func init() { register(stopCommand) }

// exitWait bounds the wait for a process that has freed the home, since one
// that its parent never reaps seems to live for ever.
const exitWait = 500 * time.Millisecond

func stopCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "stop",
		Short: "Let running commands end, then stop the runtime and its browsers",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return stop(cmd, a) },
	}
}

func stop(cmd *cobra.Command, a *app) error {
	home, _, err := a.paths()
	if err != nil {
		return err
	}
	running, err := daemon.Running(cmd.Context(), home)
	if err != nil {
		return err
	}
	if !running {
		printf(cmd, "bobby is not running.\n")
		return nil
	}
	status, err := statusOf(cmd.Context(), home)
	if err != nil {
		return err
	}
	_, err = client.Do(cmd.Context(), client.New(home), wire.OpStop, wire.None{})
	if errors.Is(err, client.ErrNotRunning) || errors.Is(err, client.ErrLost) {
		_, err = daemon.Running(cmd.Context(), home) // someone else stopped it first; this waits for the end
	}
	if err != nil {
		return err
	}
	awaitExit(status.PID)
	printf(cmd, "bobby has stopped.\n")
	return nil
}

func awaitExit(pid int) {
	process, err := os.FindProcess(pid)
	if err != nil {
		return
	}
	for limit := time.Now().Add(exitWait); time.Now().Before(limit) && process.Signal(syscall.Signal(0)) == nil; {
		time.Sleep(2 * time.Millisecond)
	}
}
