package mcpserver

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"bobby/backend/runtime/tools"
)

// heartbeat keeps a host from timing out a call that is still at work.
const heartbeat = time.Second

// reportProgress tells a client that asked about each step of a run, and beats
// meanwhile. Nothing is sent once stop has returned.
func reportProgress(ctx context.Context, request *mcp.CallToolRequest) (_ context.Context, stop func()) {
	token := request.Params.GetProgressToken()
	if token == nil {
		return ctx, func() {}
	}
	var (
		mu     sync.Mutex
		latest = mcp.ProgressNotificationParams{ProgressToken: token, Message: request.Params.Name}
	)
	notify := func(message string) {
		mu.Lock()
		defer mu.Unlock()
		if message != "" {
			latest.Message = message
		}
		latest.Progress++
		_ = request.Session.NotifyProgress(ctx, new(latest)) // progress is advisory
	}
	done := make(chan struct{})
	var beating sync.WaitGroup
	beating.Go(func() {
		for beats := time.Tick(heartbeat); ; {
			select {
			case <-beats:
				notify("")
			case <-done:
				return
			}
		}
	})
	onStep := func(finished, total int, tool string) {
		notify(fmt.Sprintf("%s (%d of %d steps done)", tool, finished, total))
	}
	return tools.WithProgress(ctx, onStep), func() {
		close(done)
		beating.Wait()
	}
}
