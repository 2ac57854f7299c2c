package harness

import (
	"context"
	"encoding/json"
	"log/slog"
	"strings"
	"sync"

	"github.com/coder/acp-go-sdk"

	"bobby/backend/vision"
)

// peer is bobby's side of one ACP connection. It offers the harness nothing.
type peer struct {
	connection *acp.Connection
	// abandon ends the task, with the reason.
	abandon context.CancelCauseFunc

	mu      sync.Mutex
	session acp.SessionId
	answer  strings.Builder
}

func connect(child *process, abandon context.CancelCauseFunc) *peer {
	p := &peer{abandon: abandon}
	p.connection = acp.NewConnection(p.handle, child.stdin, child.stdout)
	// The library would log the lines that it can't parse, and they may quote the page.
	p.connection.SetLogger(slog.New(slog.DiscardHandler))
	return p
}

func (p *peer) handle(_ context.Context, method string, params json.RawMessage) (any, *acp.RequestError) {
	switch method {
	case acp.ClientMethodSessionUpdate:
		var notification acp.SessionNotification
		if json.Unmarshal(params, &notification) == nil {
			p.collect(notification)
		}
		return nil, nil
	case acp.ClientMethodSessionRequestPermission:
		p.abandon(vision.Lost("%s asked for permission to act, so its task was cancelled", title).
			WithRepair("ask the owner to set the harness up to answer without tools"))
		return acp.RequestPermissionResponse{Outcome: acp.NewRequestPermissionOutcomeCancelled()}, nil
	default:
		return nil, acp.NewMethodNotFound(method)
	}
}

func (p *peer) collect(notification acp.SessionNotification) {
	chunk := notification.Update.AgentMessageChunk
	p.mu.Lock()
	defer p.mu.Unlock()
	if chunk == nil || chunk.Content.Text == nil || notification.SessionId != p.session {
		return
	}
	if p.answer.Len()+len(chunk.Content.Text.Text) > vision.MaxReplyBytes {
		p.abandon(vision.BadAnswer("the answer of %s is over %d KiB", title, vision.MaxReplyBytes>>10))
		return
	}
	p.answer.WriteString(chunk.Content.Text.Text)
}

func (p *peer) call(ctx context.Context, method string, params any) error {
	return p.connection.SendRequestNoResult(ctx, method, params)
}

func (p *peer) initialize(ctx context.Context) (acp.InitializeResponse, error) {
	request := acp.InitializeRequest{ProtocolVersion: acp.ProtocolVersionNumber}
	return acp.SendRequest[acp.InitializeResponse](p.connection, ctx, acp.AgentMethodInitialize, request)
}

func (p *peer) newSession(ctx context.Context, dir string) (acp.SessionId, error) {
	request := acp.NewSessionRequest{Cwd: dir, McpServers: []acp.McpServer{}}
	response, err := acp.SendRequest[acp.NewSessionResponse](p.connection, ctx, acp.AgentMethodSessionNew, request)
	return response.SessionId, err
}

// prompt returns all that the harness said in one turn.
func (p *peer) prompt(ctx context.Context, session acp.SessionId, blocks []acp.ContentBlock) (string, error) {
	p.mu.Lock()
	p.session = session
	p.mu.Unlock()
	request := acp.PromptRequest{SessionId: session, Prompt: blocks}
	response, err := acp.SendRequest[acp.PromptResponse](p.connection, ctx, acp.AgentMethodSessionPrompt, request)
	switch {
	case ctx.Err() != nil:
		cancel := acp.CancelNotification{SessionId: session}
		_ = p.connection.SendNotification(context.WithoutCancel(ctx), acp.AgentMethodSessionCancel, cancel) // it is stopped anyway
		return "", context.Cause(ctx)
	case err != nil:
		return "", err
	case response.StopReason != acp.StopReasonEndTurn:
		return "", vision.BadAnswer("%s stopped early: %s", title, vision.Excerpt(string(response.StopReason)))
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.answer.String(), nil
}

// closeSession runs even when the task was abandoned. For a harness that has no
// session/close, the end of its process closes the session.
func (p *peer) closeSession(ctx context.Context, session acp.SessionId) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), grace)
	defer cancel()
	_ = p.call(ctx, acp.AgentMethodSessionClose, acp.CloseSessionRequest{SessionId: session})
}
