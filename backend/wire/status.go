package wire

import "encoding/json"

// The owner's calls about the process itself.
var (
	OpStatus = Op[None, RuntimeStatus]{Name: "Status"}
	// OpStop asks the runtime to finish its running commands and exit.
	OpStop = Op[None, None]{Name: "Stop"}
	// OpCallTool runs one MCP tool for a local agent. Its sessions outlive the call.
	OpCallTool = Op[ToolRequest, ToolReply]{Name: "CallTool"}
)

// RuntimeStatus is the state of a home's runtime.
type RuntimeStatus struct {
	Running  bool   `json:"running"`
	PID      int    `json:"pid,omitempty"`
	URL      string `json:"url,omitempty"`
	MCPURL   string `json:"mcpUrl,omitempty"`
	NoURL    string `json:"noUrl,omitempty" doc:"Why a running runtime has no URL."`
	Serving  bool   `json:"serving"`
	Vision   bool   `json:"vision"`
	Sessions int    `json:"sessions"`
	Version  string `json:"version,omitempty"`
}

// ToolRequest is one MCP tool call.
type ToolRequest struct {
	Agent  string          `json:"agent,omitempty"`
	Vision bool            `json:"vision,omitempty" doc:"Add vision:assist for this call."`
	Tool   string          `json:"tool" check:"required"`
	Args   json.RawMessage `json:"args,omitempty"`
}

// ToolReply is an outcome with its text rendering.
type ToolReply struct {
	Outcome  Outcome  `json:"outcome"`
	Text     string   `json:"text"`
	Pictures [][]byte `json:"pictures,omitempty" doc:"The PNG of each screenshot."`
}
