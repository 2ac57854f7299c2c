package bridge

import (
	"cmp"
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"bobby/backend/api/mcpserver"
	"bobby/backend/wire"
)

// sender is what a request says of its client: in a handshake or, since MCP 2026-07-28, every time.
type sender struct {
	Client *mcp.Implementation `json:"clientInfo"`
	Meta   struct {
		Client  *mcp.Implementation `json:"io.modelcontextprotocol/clientInfo"`
		Version string              `json:"io.modelcontextprotocol/protocolVersion"`
	} `json:"_meta"`
}

func senderOf(request *jsonrpc.Request) (s sender) {
	_ = json.Unmarshal(request.Params, &s) // a request need say nothing of its sender
	return s
}

// answer gives the client a result of the bridge's own making, in the form that the runtime would.
func (b *bridge) answer(request *jsonrpc.Request, result any) {
	var members map[string]any
	encoded, _ := json.Marshal(result) // results built here are objects, and always encode
	_ = json.Unmarshal(encoded, &members)
	// Clients of the newer protocol require this member, and older ones may refuse it.
	if senderOf(request).Meta.Version != "" {
		members["resultType"] = "complete"
	}
	encoded, _ = json.Marshal(members)
	b.toClient(encode(&jsonrpc.Response{ID: request.ID, Result: encoded}))
}

// fail answers a tool call with a tool result, and anything else with a protocol error.
func (b *bridge) fail(request *jsonrpc.Request, failure *wire.Failure) {
	if request.Method != "tools/call" {
		b.toClient(encode(&jsonrpc.Response{ID: request.ID, Error: &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: failure.Error()}}))
		return
	}
	client := cmp.Or(senderOf(request).Meta.Client, b.client.Load())
	b.answer(request, mcpserver.Result(mcpserver.Refusal(failure), mcpserver.ResultsFor(b.results, client)))
}
