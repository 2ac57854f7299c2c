// Package harness hands vision tasks to an ACP harness that owns the model's login.
//
// Each task gets a process and a session of its own, in an empty directory,
// with no files, terminal or tools from bobby. The answer must be one JSON object that
// echoes the SHA-256 of what was sent. A harness that asks for permission is
// cancelled. The session is always closed, and no process outlives the task.
package harness

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/coder/acp-go-sdk"

	"bobby/backend/vision"
	"bobby/backend/vision/model"
	"bobby/backend/wire"
)

// The values of Auth that are not the id of a method.
const (
	AuthAdvertised = "advertised"
	AuthNone       = "none"
)

const title = "the ACP harness"

// Harness is a model.Chat over an ACP agent's command line.
type Harness struct {
	Command string
	Args    []string
	// Auth says which of the harness's own login methods to ask it to use, if it is signed out.
	Auth string
}

// Ask implements model.Chat.
func (h Harness) Ask(ctx context.Context, prompt model.Prompt) (json.RawMessage, error) {
	blocks, digest, err := contentOf(prompt)
	if err != nil {
		return nil, err
	}
	command, args := Adapted(h.Command, h.Args)
	child, err := spawn(ctx, command, args)
	if err != nil {
		return nil, err
	}
	defer child.stop()
	answer, err := h.converse(ctx, child, blocks)
	if err != nil && isCodexACP(command, args) && !child.spoke {
		return nil, ErrNoCodexAdapter
	}
	if err != nil {
		return nil, explain(ctx, err)
	}
	return strictAnswer(answer, digest)
}

func (h Harness) converse(ctx context.Context, child *process, blocks []acp.ContentBlock) (string, error) {
	ctx, abandon := context.WithCancelCause(ctx)
	defer abandon(nil)
	peer := connect(child, abandon)
	hello, err := peer.initialize(ctx)
	if err != nil {
		return "", err
	}
	child.spoke = true
	wantsPicture := slices.ContainsFunc(blocks, func(block acp.ContentBlock) bool { return block.Image != nil })
	if wantsPicture && !hello.AgentCapabilities.PromptCapabilities.Image {
		return "", vision.Lost("%s does not take pictures", title).WithRepair("ask the owner to connect a harness that does")
	}
	session, err := peer.newSession(ctx, child.dir)
	// Authenticating replaces the login that the harness has stored, so only one that has none is asked to.
	if needsLogin(err) && h.Auth != AuthNone {
		if authErr := h.authenticate(ctx, peer, hello.AuthMethods); authErr != nil {
			return "", errors.Join(err, authErr)
		}
		session, err = peer.newSession(ctx, child.dir)
	}
	if err != nil {
		return "", err
	}
	defer peer.closeSession(ctx, session)
	return peer.prompt(ctx, session, blocks)
}

// authenticate only names a method: the harness finds and keeps its own token.
func (h Harness) authenticate(ctx context.Context, peer *peer, methods []acp.AuthMethod) error {
	anyMethod := h.Auth == "" || h.Auth == AuthAdvertised
	for _, method := range methods {
		if method.Agent != nil && (anyMethod || string(method.Agent.Id) == h.Auth) {
			return peer.call(ctx, acp.AgentMethodAuthenticate, acp.AuthenticateRequest{MethodId: method.Agent.Id})
		}
	}
	if anyMethod {
		return nil
	}
	return vision.Lost("%s does not advertise the login method %q", title, h.Auth).WithRepair(`ask the owner to set auth = "advertised"`)
}

func needsLogin(err error) bool {
	refusal, refused := errors.AsType[*acp.RequestError](err)
	return refused && refusal.Code == acp.NewAuthRequired(nil).Code
}

func explain(ctx context.Context, err error) error {
	if _, explained := errors.AsType[*wire.Failure](err); explained {
		return err
	}
	refusal, refused := errors.AsType[*acp.RequestError](err)
	switch {
	case ctx.Err() != nil:
		return vision.TooSlow(title)
	case needsLogin(err):
		return vision.Lost("%s is not signed in", title).WithRepair("ask the owner to sign in with the harness's own command")
	case refused:
		// Its data is left out, since it could quote the harness's token.
		return vision.Lost("%s failed or ended early: %s", title, vision.Excerpt(refusal.Message))
	default:
		return vision.Lost("%s does not speak ACP", title)
	}
}

// strictAnswer takes nothing but one JSON object, fenced or not, that echoes the digest.
func strictAnswer(answer, digest string) (json.RawMessage, error) {
	var echo struct {
		EvidenceDigest string `json:"evidenceDigest"`
	}
	object, err := model.ObjectIn(answer)
	if err != nil || json.Unmarshal(object, &echo) != nil {
		return nil, vision.BadAnswer("%s did not answer with one JSON object", title)
	}
	if !strings.EqualFold(echo.EvidenceDigest, digest) {
		return nil, vision.BadAnswer("%s did not echo the SHA-256 of what it was sent", title)
	}
	return object, nil
}

// contentOf returns a prompt's blocks, and the digest of its picture or, without one, its text.
func contentOf(prompt model.Prompt) ([]acp.ContentBlock, string, error) {
	evidence := prompt.PNG
	if evidence == nil {
		evidence = []byte(prompt.Text)
	}
	digest := vision.Digest(evidence)
	text := fmt.Sprintf(`%sAdd "evidenceDigest":%q to that object.`, prompt.Text, digest)
	picture := base64.StdEncoding.EncodeToString(prompt.PNG)
	if len(text)+len(picture) > vision.MaxRequestBytes {
		return nil, "", vision.Lost("the task is too large for %s", title).WithRepair("try a smaller window or page")
	}
	blocks := []acp.ContentBlock{acp.TextBlock(text)}
	if prompt.PNG != nil {
		blocks = append(blocks, acp.ImageBlock(picture, "image/png"))
	}
	return blocks, digest, nil
}
