package mcpserver

import (
	"context"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// MaxHTTPSessions is how many MCP sessions one principal keeps. Most clients
// never end theirs, so one more closes the one unused for longest.
const MaxHTTPSessions = 128

type recentSessions struct {
	mu          sync.Mutex
	byPrincipal map[string][]*mcp.ServerSession // the latest used last
}

func (r *recentSessions) track(principal string) mcp.Middleware {
	return func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			if session, ok := request.GetSession().(*mcp.ServerSession); ok {
				r.touch(principal, session)
			}
			return next(ctx, method, request)
		}
	}
}

func (r *recentSessions) touch(principal string, session *mcp.ServerSession) {
	r.mu.Lock()
	defer r.mu.Unlock()
	sessions := r.byPrincipal[principal]
	if i := slices.Index(sessions, session); i >= 0 {
		sessions = slices.Delete(sessions, i, i+1)
	} else if len(sessions) == MaxHTTPSessions {
		go sessions[0].Close() // waits for its calls in flight
		sessions = slices.Delete(sessions, 0, 1)
	}
	r.byPrincipal[principal] = append(sessions, session)
}
