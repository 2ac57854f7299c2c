package client

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"bobby/backend/config"
	"bobby/backend/disk"
)

const (
	// startPoll is short because it is part of every cold start.
	startPoll    = 2 * time.Millisecond
	startTimeout = time.Minute
	maxStderrLog = 1 << 20
)

// DialOrStart returns a client, first running this program with args, detached,
// if the runtime is not up. Callers that race all reach the same runtime.
func DialOrStart(ctx context.Context, home config.Home, args ...string) (*Client, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, startTimeout, errors.New("the runtime did not start in time; run `bobby doctor`"))
	defer cancel()
	var exited <-chan error
	for {
		c, err := Dial(ctx, home)
		if !errors.Is(err, ErrNotRunning) {
			return c, err
		}
		if exited == nil {
			if exited, err = spawn(home, args); err != nil {
				return nil, fmt.Errorf("cannot start the runtime: %w", err)
			}
		}
		select {
		case err := <-exited:
			if err != nil {
				return nil, err
			}
			exited = nil // it yielded to another runtime, which may itself have stopped since
		case <-time.After(startPoll):
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}

// spawn starts the runtime. The channel gets what it printed, if it fails.
func spawn(home config.Home, args []string) (<-chan error, error) {
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	stderr, start, err := openStderrLog(home)
	if err != nil {
		return nil, err
	}
	cmd, err := startFirst(detached(), func() *exec.Cmd {
		cmd := exec.Command(program, args...)
		cmd.Env = append(os.Environ(), config.HomeEnv+"="+string(home))
		cmd.Dir = string(home) // so that it keeps no project's directory busy
		cmd.Stderr = stderr
		return cmd
	})
	if err != nil {
		return nil, errors.Join(err, stderr.Close())
	}
	exited := make(chan error, 1)
	go func() {
		defer stderr.Close()
		err := cmd.Wait()
		if err != nil {
			printed, _ := io.ReadAll(io.NewSectionReader(stderr, start, maxStderrLog))
			reason, _, _ := strings.Cut(strings.TrimPrefix(string(printed), "bobby: "), "\n")
			err = fmt.Errorf("the runtime did not start (%w): %s", err, reason)
		}
		exited <- err
	}()
	return exited, nil
}

// startFirst starts a command in the first of the ways that the system allows.
func startFirst(ways []*syscall.SysProcAttr, command func() *exec.Cmd) (cmd *exec.Cmd, err error) {
	for _, way := range ways {
		cmd = command()
		cmd.SysProcAttr = way
		if err = cmd.Start(); err == nil {
			break
		}
	}
	return cmd, err
}

// openStderrLog returns the file for start-up errors and crashes, and its length so far.
func openStderrLog(home config.Home) (*os.File, int64, error) {
	if err := home.Ensure(); err != nil {
		return nil, 0, err
	}
	path := home.Path("stderr.log")
	if info, err := os.Stat(path); err == nil && info.Size() > maxStderrLog {
		os.Remove(path)
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, disk.FileMode)
	if err != nil {
		return nil, 0, err
	}
	length, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return nil, 0, errors.Join(err, file.Close())
	}
	return file, length, nil
}
