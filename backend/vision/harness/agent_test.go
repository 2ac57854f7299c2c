package harness_test

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image/color"
	"log/slog"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/acp-go-sdk"

	"bobby/backend/vision"
	"bobby/backend/vision/visiontest"
)

const agentFlag = "as-acp-agent"

var red = color.RGBA{R: 255, A: 255}

// TestMain lets the test binary be the harness: as-acp-agent MANNER LOG.
func TestMain(m *testing.M) {
	if len(os.Args) == 4 && os.Args[1] == agentFlag {
		runAgent(os.Args[2], os.Args[3])
		return
	}
	os.Exit(m.Run())
}

// agent is an ACP agent that logs the methods it is called with.
type agent struct {
	manner     string
	log        *os.File
	connection *acp.Connection
	ready      chan struct{}
	signedIn   atomic.Bool
}

func runAgent(manner, logPath string) {
	log, err := os.OpenFile(logPath, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		os.Exit(2)
	}
	fmt.Fprintln(log, os.Getpid())
	if manner == "deaf" {
		time.Sleep(time.Hour)
	}
	a := &agent{manner: manner, log: log, ready: make(chan struct{})}
	a.connection = acp.NewConnection(a.handle, os.Stdout, os.Stdin)
	a.connection.SetLogger(slog.New(slog.DiscardHandler))
	close(a.ready)
	<-a.connection.Done()
}

func (a *agent) handle(ctx context.Context, method string, params json.RawMessage) (any, *acp.RequestError) {
	<-a.ready
	fmt.Fprintln(a.log, method)
	switch method {
	case acp.AgentMethodInitialize:
		return acp.InitializeResponse{
			ProtocolVersion:   acp.ProtocolVersionNumber,
			AgentCapabilities: acp.AgentCapabilities{PromptCapabilities: acp.PromptCapabilities{Image: a.manner != "blind"}},
			AuthMethods:       []acp.AuthMethod{{Agent: &acp.AuthMethodAgent{Id: "own-login", Name: "Own login"}}},
		}, nil
	case acp.AgentMethodAuthenticate:
		a.signedIn.Store(true)
		return struct{}{}, nil
	case acp.AgentMethodSessionNew:
		if a.manner == "signed-out" || a.manner == "new" && !a.signedIn.Load() {
			return nil, acp.NewAuthRequired("sk-provider-token")
		}
		return acp.NewSessionResponse{SessionId: "child"}, nil
	case acp.AgentMethodSessionPrompt:
		var request acp.PromptRequest
		if err := json.Unmarshal(params, &request); err != nil {
			return nil, acp.NewInvalidParams(nil)
		}
		return acp.PromptResponse{StopReason: a.turn(ctx, request.Prompt)}, nil
	default:
		return struct{}{}, nil
	}
}

func (a *agent) turn(ctx context.Context, prompt []acp.ContentBlock) acp.StopReason {
	answer := answerTo(prompt)
	switch a.manner {
	case "fenced":
		answer = "```json\n" + answer + "\n```"
	case "twice":
		answer += answer
	case "wrong-digest":
		answer = strings.Replace(answer, `"evidenceDigest":"`, `"evidenceDigest":"0`, 1)
	case "verbose":
		answer += strings.Repeat(" ", vision.MaxReplyBytes)
	case "refusing":
		return acp.StopReasonRefusal
	case "crashing":
		os.Exit(1)
	case "slow":
		<-ctx.Done()
	case "asking":
		// It answers whatever it is told, and the answer must still be dropped.
		_ = a.connection.SendRequestNoResult(ctx, acp.ClientMethodSessionRequestPermission, acp.RequestPermissionRequest{
			SessionId: "child", ToolCall: acp.ToolCallUpdate{ToolCallId: "shell"}, Options: []acp.PermissionOption{},
		})
	}
	for _, update := range []acp.SessionUpdate{
		acp.UpdateAgentThoughtText("Looking."), acp.UpdateAgentMessageText(answer[:9]), acp.UpdateAgentMessageText(answer[9:]),
	} {
		_ = a.connection.SendNotification(ctx, acp.ClientMethodSessionUpdate, acp.SessionNotification{SessionId: "child", Update: update})
	}
	return acp.StopReasonEndTurn
}

// answerTo finds the red box, and works out the picture's digest for itself.
func answerTo(prompt []acp.ContentBlock) string {
	if len(prompt) == 1 {
		_, rest, _ := strings.Cut(prompt[0].Text.Text, `"evidenceDigest":`)
		return fmt.Sprintf(`{"value":[1],"evidenceDigest":%s}`, rest[:66])
	}
	png, _ := base64.StdEncoding.DecodeString(prompt[1].Image.Data)
	at := visiontest.Find(png, red).Min
	return fmt.Sprintf(`{"confidence":0.9,"action":{"kind":"click","x":%d,"y":%d},"evidenceDigest":%q}`, at.X, at.Y, vision.Digest(png))
}
