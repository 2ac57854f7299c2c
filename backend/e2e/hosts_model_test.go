//go:build hosts

package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
)

// prompt is what a host sent its model in one turn.
type prompt struct {
	raw string
	// tools are bobby's, by their own names.
	tools []string
	// result and pictures are those of the latest tool call.
	result   string
	pictures int
}

// move is a model's answer: a call of one of bobby's tools or, with no tool, its last word.
type move struct {
	tool string
	args obj
}

// dialect is one provider's API.
type dialect struct {
	path   string
	read   func(body []byte) prompt
	events func(m move, id string) []obj
}

// scriptedModel hands each turn to the test, and waits for its move.
type scriptedModel struct {
	t       *testing.T
	url     string
	prompts chan prompt
	moves   chan move
}

// newModel also serves as the host's proxy, and so refuses whatever else the host would reach for.
func newModel(t *testing.T, api dialect) *scriptedModel {
	m := &scriptedModel{t: t, prompts: make(chan prompt), moves: make(chan move)}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if r.Method != http.MethodPost || r.URL.Path != api.path {
			http.Error(w, "only the model is here", http.StatusNotFound)
			return
		}
		var next move
		// A host also asks side questions, such as for a title, and offers no tools with those.
		if sent := api.read(body); len(sent.tools) > 0 {
			select {
			case m.prompts <- sent:
			case <-t.Context().Done():
			}
			select {
			case next = <-m.moves:
			case <-t.Context().Done():
			}
		}
		w.Header().Set("Content-Type", "text/event-stream")
		for _, event := range api.events(next, fmt.Sprint(time.Now().UnixNano())) {
			fmt.Fprintf(w, "event: %s\ndata: %s\n\n", event["type"], encoded(event))
		}
	}))
	t.Cleanup(server.Close)
	m.url = server.URL
	return m
}

func (m *scriptedModel) awaitPrompt() prompt {
	m.t.Helper()
	select {
	case sent := <-m.prompts:
		return sent
	case <-time.After(2 * patience):
		m.t.Fatal("the host sent its model no turn with bobby's tools")
		return prompt{}
	}
}

// call makes a move, and returns what the host then tells the model.
func (m *scriptedModel) call(tool string, args obj) prompt {
	m.t.Helper()
	m.moves <- move{tool, args}
	return m.awaitPrompt()
}

func encoded(value any) string {
	text, _ := json.Marshal(value) // plain maps always encode
	return string(text)
}

// noteResult reads a tool's result, which both APIs give as a string or as a list of parts.
func (p *prompt) noteResult(content json.RawMessage) {
	var parts []struct{ Type, Text string }
	if p.result, p.pictures = "", 0; json.Unmarshal(content, &p.result) == nil || json.Unmarshal(content, &parts) != nil {
		return
	}
	for _, part := range parts {
		if p.result += part.Text + "\n"; strings.HasSuffix(part.Type, "image") {
			p.pictures++
		}
	}
}

const toolPrefix = "mcp__bobby__"

var anthropicMessages = dialect{
	path: "/v1/messages",
	read: func(body []byte) prompt {
		var request struct {
			Tools    []struct{ Name string }
			Messages []struct{ Content json.RawMessage }
		}
		sent := prompt{raw: string(body)}
		_ = json.Unmarshal(body, &request) // what cannot be read offers no tools
		for _, tool := range request.Tools {
			if name, ours := strings.CutPrefix(tool.Name, toolPrefix); ours {
				sent.tools = append(sent.tools, name)
			}
		}
		for _, message := range request.Messages {
			var blocks []struct {
				Type    string
				Content json.RawMessage
			}
			_ = json.Unmarshal(message.Content, &blocks) // plain text has no blocks
			for _, block := range blocks {
				if block.Type == "tool_result" {
					sent.noteResult(block.Content)
				}
			}
		}
		return sent
	},
	events: func(m move, id string) []obj {
		block, delta, stop := obj{"type": "text", "text": ""}, obj{"type": "text_delta", "text": "Done."}, "end_turn"
		if m.tool != "" {
			block = obj{"type": "tool_use", "id": "toolu_" + id, "name": toolPrefix + m.tool, "input": obj{}}
			delta, stop = obj{"type": "input_json_delta", "partial_json": encoded(m.args)}, "tool_use"
		}
		usage := obj{"input_tokens": 1, "output_tokens": 1}
		return []obj{
			{"type": "message_start", "message": obj{"id": "msg_" + id, "type": "message", "role": "assistant", "model": "scripted", "content": []obj{}, "usage": usage}},
			{"type": "content_block_start", "index": 0, "content_block": block},
			{"type": "content_block_delta", "index": 0, "delta": delta},
			{"type": "content_block_stop", "index": 0},
			{"type": "message_delta", "delta": obj{"stop_reason": stop}, "usage": usage},
			{"type": "message_stop"},
		}
	},
}

const toolNamespace = "mcp__bobby"

var openAIResponses = dialect{
	path: "/v1/responses",
	read: func(body []byte) prompt {
		var request struct {
			Tools []struct {
				Name  string
				Tools []struct{ Name string }
			}
			Input []struct {
				Type   string
				Output json.RawMessage
			}
		}
		sent := prompt{raw: string(body)}
		_ = json.Unmarshal(body, &request) // what cannot be read offers no tools
		for _, namespace := range request.Tools {
			for _, tool := range namespace.Tools {
				if namespace.Name == toolNamespace {
					sent.tools = append(sent.tools, tool.Name)
				}
			}
		}
		for _, item := range request.Input {
			if item.Type == "function_call_output" {
				sent.noteResult(item.Output)
			}
		}
		return sent
	},
	events: func(m move, id string) []obj {
		item := obj{"type": "message", "role": "assistant", "id": "msg_" + id, "content": []obj{{"type": "output_text", "text": "Done."}}}
		if m.tool != "" {
			item = obj{"type": "function_call", "call_id": "call_" + id, "namespace": toolNamespace, "name": m.tool, "arguments": encoded(m.args)}
		}
		return []obj{
			{"type": "response.created", "response": obj{"id": "resp_" + id}},
			{"type": "response.output_item.done", "item": item},
			{"type": "response.completed", "response": obj{"id": "resp_" + id}},
		}
	},
}
