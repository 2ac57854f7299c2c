//go:build unix

package main

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
)

// startApp runs an application's `up` on fresh data, and waits for its line "ready".
func startApp(ctx context.Context, dir string) (origin string, stop func(), err error) {
	home, _ := os.UserHomeDir()
	cache := filepath.Join(cmp.Or(os.Getenv("BOBBY_APPS_CACHE"), filepath.Join(home, ".cache/bobby-apps")), filepath.Base(dir))
	data, dataErr := os.MkdirTemp("", "app-")
	listener, portErr := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err := errors.Join(dataErr, portErr, os.MkdirAll(cache, 0o750)); err != nil {
		return "", nil, err
	}
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	_ = listener.Close()

	var log bytes.Buffer
	up := exec.CommandContext(ctx, "bash", "up", cache, data, port)
	up.Dir, up.Stderr, up.SysProcAttr = dir, &log, &syscall.SysProcAttr{Setpgid: true}
	out, err := up.StdoutPipe()
	if err = errors.Join(err, up.Start()); err != nil {
		return "", nil, err
	}
	stop = func() {
		_ = syscall.Kill(-up.Process.Pid, syscall.SIGKILL)
		_ = up.Wait()
		_ = os.RemoveAll(data)
	}
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if lines.Text() == "ready" {
			return "http://127.0.0.1:" + port, stop, nil
		}
	}
	stop()
	return "", nil, fmt.Errorf("it did not start:\n%s", log.String())
}
