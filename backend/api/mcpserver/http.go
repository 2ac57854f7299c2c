package mcpserver

import (
	"context"
	"net/http"
	"sync"
	"time"

	sdkauth "github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"bobby/backend/auth"
	"bobby/backend/runtime"
	"bobby/backend/wire"
)

const (
	// firstStatelessVersion is where MCP dropped its sessions. Older clients
	// need one, or their cancellations go nowhere.
	firstStatelessVersion = "2026-07-28"
	// sessionTimeout frees the MCP sessions of clients that left without saying so.
	sessionTimeout = 24 * time.Hour
	bearerKey      = "bearer"
)

// Handler serves MCP over streamable HTTP, for every protocol version. The
// caller checks Host and Origin.
func (d Door) Handler(tokens *auth.Store) http.Handler {
	who := func(extra *mcp.RequestExtra) (runtime.Caller, error) {
		var bearer string
		if extra != nil && extra.TokenInfo != nil {
			bearer, _ = extra.TokenInfo.Extra[bearerKey].(string)
		}
		principal, err := tokens.Authenticate(bearer)
		return runtime.Caller{Principal: principal}, err
	}
	// With no session to hold it, a toolset belongs to the principal.
	var shared sync.Map
	ofPrincipal := func(r *http.Request) *mcp.Server {
		build := sync.OnceValue(func() *mcp.Server { return d.newServer(wire.Presentation{}, who) })
		stored, _ := shared.LoadOrStore(sdkauth.TokenInfoFromContext(r.Context()).UserID, build)
		build, _ = stored.(func() *mcp.Server)
		return build()
	}
	recent := &recentSessions{byPrincipal: map[string][]*mcp.ServerSession{}}
	ofSession := func(r *http.Request) *mcp.Server {
		if r.Header.Get("Mcp-Session-Id") != "" {
			return nil // the session has its server
		}
		server := d.newServer(wire.Presentation{}, who)
		server.AddReceivingMiddleware(recent.track(sdkauth.TokenInfoFromContext(r.Context()).UserID))
		return server
	}
	stateless := mcp.NewStreamableHTTPHandler(ofPrincipal, &mcp.StreamableHTTPOptions{
		Stateless: true, PropagateRequestCancellation: true, MaxRequestBodyBytes: wire.MaxBodyBytes,
	})
	stateful := mcp.NewStreamableHTTPHandler(ofSession, &mcp.StreamableHTTPOptions{
		SessionTimeout: sessionTimeout, MaxRequestBodyBytes: wire.MaxBodyBytes,
	})
	return bindToPrincipal(tokens)(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Mcp-Protocol-Version") >= firstStatelessVersion {
			stateless.ServeHTTP(w, r)
		} else {
			stateful.ServeHTTP(w, r)
		}
	}))
}

// bindToPrincipal tells the SDK whose request it is, so that no one can use another's MCP session.
func bindToPrincipal(tokens *auth.Store) func(http.Handler) http.Handler {
	verify := func(_ context.Context, bearer string, _ *http.Request) (*sdkauth.TokenInfo, error) {
		principal, err := tokens.Authenticate(bearer)
		if err != nil {
			return nil, sdkauth.ErrInvalidToken
		}
		return &sdkauth.TokenInfo{UserID: principal.Name, Extra: map[string]any{bearerKey: bearer}}, nil
	}
	return sdkauth.RequireBearerToken(verify, &sdkauth.RequireBearerTokenOptions{AllowMissingExpiration: true})
}
