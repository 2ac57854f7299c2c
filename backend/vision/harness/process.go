package harness

import (
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"bobby/backend/vision"
)

// grace is how long a harness gets to close its session, and then to exit.
const grace = time.Second

// process is a running harness.
type process struct {
	dir    string
	stdin  io.WriteCloser
	stdout io.ReadCloser
	stop   func()
	// spoke means that it has answered in ACP.
	spoke bool
}

// spawn starts a harness in an empty directory. Its stderr is discarded unread.
func spawn(ctx context.Context, command string, args []string) (*process, error) {
	path, err := Find(command)
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "bobby-vision-")
	if err != nil {
		return nil, err
	}
	life, kill := context.WithCancel(context.WithoutCancel(ctx))
	cmd := exec.CommandContext(life, path, args...)
	cmd.Dir = dir
	killTreeOnCancel(cmd)
	child := &process{dir: dir}
	if err := child.start(cmd); err != nil {
		kill()
		_ = os.RemoveAll(dir)
		return nil, vision.Lost("%s did not start: %v", title, err)
	}
	// A write to a harness that does not read ignores its deadline; closing the pipe frees it.
	unwatch := context.AfterFunc(ctx, func() { time.AfterFunc(grace, func() { _ = child.stdin.Close() }) })
	child.stop = func() {
		unwatch()
		_ = child.stdin.Close()
		overdue := time.AfterFunc(grace, kill)
		_ = cmd.Wait() // how it ends no longer matters
		overdue.Stop()
		_ = cmd.Cancel() // whatever it left behind
		kill()
		_ = os.RemoveAll(dir)
	}
	return child, nil
}

func (p *process) start(cmd *exec.Cmd) (err error) {
	if p.stdin, err = cmd.StdinPipe(); err != nil {
		return err
	}
	if p.stdout, err = cmd.StdoutPipe(); err != nil {
		return err
	}
	return cmd.Start()
}

// Find returns the absolute path of a harness's command.
func Find(command string) (string, error) {
	path, err := exec.LookPath(command)
	if err != nil {
		return "", vision.Lost("%s %q is not installed, or not on PATH", title, command).
			WithRepair("install it, or give its full path to `bobby vision connect --command`")
	}
	return filepath.Abs(path)
}
