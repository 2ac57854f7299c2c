package client

import (
	"os/exec"
	"syscall"
	"testing"
)

// On Windows, the first way is to break away from a job, which the job may forbid.
func TestAWayOfDetachingThatIsRefusedGivesWayToTheNext(t *testing.T) {
	refused := &syscall.SysProcAttr{Setsid: true, Setpgid: true}
	cmd, err := startFirst(append([]*syscall.SysProcAttr{refused}, detached()...), func() *exec.Cmd { return exec.Command("true") })
	if err != nil || cmd.SysProcAttr == refused || cmd.Wait() != nil {
		t.Errorf("got %v", err)
	}
}
