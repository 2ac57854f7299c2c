package chromium

import (
	"errors"
	"os"
	"os/exec"

	"bobby/backend/browser/internal/process"
	"bobby/backend/browser/internal/rpc"
)

// startPiped starts the browser with a debugging pipe, which unlike a port no
// other process can reach.
func startPiped(cmd *exec.Cmd, scratch process.Scratch) (rpc.Transport, *process.Process, error) {
	browserIn, toBrowser, errIn := os.Pipe()
	fromBrowser, browserOut, errOut := os.Pipe()
	defer func() { _, _ = browserIn.Close(), browserOut.Close() }()
	transport := rpc.Pipe(fromBrowser, toBrowser)
	err := errors.Join(errIn, errOut)
	if err == nil {
		err = passPipes(cmd, browserIn, browserOut)
	}
	var proc *process.Process
	if err == nil {
		proc, err = process.Start(cmd, scratch)
	}
	if err != nil {
		_ = transport.Close()
		scratch.Remove()
		return nil, nil, err
	}
	return transport, proc, nil
}
