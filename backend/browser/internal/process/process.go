// Package process finds and runs browser programs.
//
// A started browser is tied to this process where the system allows it, and its
// helpers and scratch directory go when it does.
package process

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"time"
)

const (
	// exitGrace is how long a browser that was asked to quit may take to save its profile.
	exitGrace = 10 * time.Second
	// outputGrace bounds the wait for the helpers of a browser that failed or was killed.
	outputGrace = 100 * time.Millisecond
	pollTime    = 10 * time.Millisecond
	keptOutput  = 2048
)

// Process is a running browser.
type Process struct {
	cmd    *exec.Cmd
	output tail
	done   chan struct{}
}

// Start runs cmd, and removes the scratch directory, if any, once it has exited or failed to start.
func Start(cmd *exec.Cmd, scratch Scratch) (*Process, error) {
	p := &Process{cmd: cmd, done: make(chan struct{})}
	stderr, childEnd, err := os.Pipe()
	if err != nil {
		scratch.Remove()
		return nil, err
	}
	cmd.Stderr = childEnd
	started := make(chan error)
	go func() {
		// Linux signals a child when the thread that started it ends.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		defer close(p.done)
		defer stderr.Close()
		killHelpers, err := startTied(cmd)
		childEnd.Close()
		started <- err
		if err == nil {
			p.wait(stderr)
			killHelpers()
		}
		scratch.Remove()
	}()
	if err := <-started; err != nil {
		<-p.done
		return nil, err
	}
	return p, nil
}

// wait returns once the browser has exited and its helpers, which share its stderr, have had time to.
// One of Chromium's helpers writes the cookies, and may still be at it after a clean exit.
func (p *Process) wait(stderr io.Reader) {
	helpersGone := make(chan struct{})
	go func() {
		defer close(helpersGone)
		_, _ = io.Copy(&p.output, stderr) // it ends when the pipe is closed at either end
	}()
	grace := outputGrace
	if p.cmd.Wait() == nil {
		grace = exitGrace
	}
	select {
	case <-helpersGone:
	case <-time.After(grace):
	}
}

// Done is closed once the browser has exited and been cleaned up after.
func (p *Process) Done() <-chan struct{} { return p.done }

// AwaitExit gives a browser that was asked to quit time to do so, then kills it.
func (p *Process) AwaitExit(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, exitGrace)
	defer cancel()
	select {
	case <-p.done:
	case <-ctx.Done():
		p.Kill()
	}
}

// Await waits for a sign that the browser has started, which only a file gives.
func (p *Process) Await(ctx context.Context, started func() bool) error {
	for !started() {
		select {
		case <-p.done:
			return errors.New(p.LastWords())
		case <-ctx.Done():
			return errors.New("it did not answer in time")
		case <-time.After(pollTime):
		}
	}
	return nil
}

// Interrupt asks the browser to quit where the system has a way, and kills it if it does not.
func (p *Process) Interrupt() {
	if p.cmd.Process.Signal(os.Interrupt) != nil {
		p.Kill()
	}
	p.AwaitExit(context.Background())
}

// Kill ends the browser at once.
func (p *Process) Kill() {
	_ = p.cmd.Process.Kill() // it may have exited already
	<-p.done
}

// LastWords says how a browser that has exited ended.
func (p *Process) LastWords() string {
	<-p.done
	if line := p.output.lastLine(); line != "" {
		return p.cmd.ProcessState.String() + ": " + line
	}
	return p.cmd.ProcessState.String()
}

// tail keeps the end of what is written to it.
type tail struct {
	mu   sync.Mutex
	data []byte
}

func (t *tail) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.data = append(t.data, data...)
	t.data = t.data[max(0, len(t.data)-keptOutput):]
	return len(data), nil
}

func (t *tail) lastLine() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	text := strings.TrimSpace(string(t.data))
	return text[strings.LastIndexByte(text, '\n')+1:]
}
