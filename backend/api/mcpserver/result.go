package mcpserver

import (
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"bobby/backend/wire"
)

// modelHosts start the names of the clients that hand results to a model and to no program.
// Given structuredContent, several pass it on in place of the text, and some then drop the pictures.
var modelHosts = []string{"claude-code", "claude-ai", "codex", "cursor-vscode", "gemini-cli", "visual studio code"}

// ResultsFor is the form of result that was asked for, or else the one that suits the client.
func ResultsFor(asked wire.Results, client *mcp.Implementation) wire.Results {
	switch {
	case asked != "":
		return asked
	case client != nil && slices.ContainsFunc(modelHosts, func(host string) bool { return strings.HasPrefix(strings.ToLower(client.Name), host) }):
		return wire.ResultsText
	default:
		return wire.ResultsStructured
	}
}

// Result is a reply as MCP carries it.
func Result(reply wire.ToolReply, form wire.Results) *mcp.CallToolResult {
	result := &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: reply.Text}}, IsError: reply.Outcome.Status != wire.StatusCompleted}
	for _, png := range reply.Pictures {
		result.Content = append(result.Content, &mcp.ImageContent{Data: png, MIMEType: "image/png"})
	}
	if form != wire.ResultsText {
		// A host may show the model only this, so it carries the text's warning too.
		result.StructuredContent = struct {
			wire.Outcome
			PageText string `json:"pageText,omitempty"`
		}{reply.Outcome, when(strings.Contains(reply.Text, pageNotice), "untrusted")}
	}
	return result
}
