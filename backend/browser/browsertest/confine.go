package browsertest

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"testing"
)

// Executable returns a launcher that keeps the browser on loopback. Tests that
// run a whole runtime name it in [browser] executable or firefox_executable.
func (e *Engine) Executable(t testing.TB) string {
	t.Helper()
	if dir == "" {
		t.Fatal("call browsertest.Main from TestMain")
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.launcher == "" {
		launcher := filepath.Join(dir, e.Name)
		if err := e.WriteLauncher(launcher); err != nil {
			t.Fatalf("prepare %s: %v", e.Name, err)
		}
		e.launcher = launcher
	}
	return e.launcher
}

// WriteLauncher writes a script that starts the browser confined to loopback.
func (e *Engine) WriteLauncher(launcher string) error {
	path, err := e.find("")
	if err != nil {
		return err
	}
	command, err := e.confine(path)
	if err != nil {
		return err
	}
	return os.WriteFile(launcher, []byte("#!/bin/sh\n"+command+" \"$@\"\n"), 0o700)
}

func confineChromium(path string) (string, error) {
	const rules = "MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE *.localhost, EXCLUDE 127.0.0.*, EXCLUDE ::1"
	return fmt.Sprintf("exec '%s' --host-resolver-rules='%s' --no-proxy-server --password-store=basic", path, rules), nil
}

// confineFirefox names a proxy that hangs up on everyone. Firefox has no flag
// for this, and sends all but loopback through the environment's proxy.
func confineFirefox(path string) (string, error) {
	proxy, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	go func() {
		for conn, err := proxy.Accept(); err == nil; conn, err = proxy.Accept() {
			conn.Close()
		}
	}()
	return fmt.Sprintf("export no_proxy= NO_PROXY= http_proxy=http://%[1]s https_proxy=http://%[1]s all_proxy=http://%[1]s\nexec '%[2]s'",
		proxy.Addr(), path), nil
}
