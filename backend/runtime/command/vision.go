package command

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"bobby/backend/intent/steps"
	"bobby/backend/redact"
	"bobby/backend/resolve"
	"bobby/backend/runtime/inputs"
	"bobby/backend/site"
	"bobby/backend/vision"
	"bobby/backend/vision/assist"
	"bobby/backend/wire"
)

func (c *Command) gatedVision() assist.Gated {
	policy := c.Session.Policy
	return c.Runtime.Vision().For(assist.Grant{Capable: c.Principal.Can(wire.CapVisionAssist), OptedIn: policy.VisionAssist, Node: policy.VisionNode})
}

// visionTime is added to the time that the command may take: a question for
// each control, and another should a prefilled place fail.
func (c *Command) visionTime() time.Duration {
	if !c.Session.Policy.VisionAssist {
		return 0
	}
	controls := 1
	switch input := c.Call.Input.(type) {
	case *wire.CompleteForm:
		controls = len(input.Fields)
	case *wire.Extract:
		controls = len(input.Fields)
	}
	return time.Duration(2*controls) * c.gatedVision().Timeout()
}

// intentVision is nil in a session that did not opt in.
func (c *Command) intentVision() steps.Vision {
	if !c.Session.Policy.VisionAssist {
		return nil
	}
	return commandVision{c.gatedVision(), c}
}

// commandVision is the gated backend, with what one command's session knows.
type commandVision struct {
	assist.Gated
	command *Command
}

// withoutValues returns what hides the command's own values, and every secret, in text.
func (v commandVision) withoutValues() func(string) string {
	var own redact.Values
	entered := inputs.EnteredBy(v.command.Call.Input)
	for _, value := range slices.Concat(entered.Texts, entered.Choices) {
		own.AddTyped(value)
	}
	return func(text string) string { return own.Scrub(v.command.Session.ForReply(text)) }
}

func (v commandVision) Propose(ctx context.Context, request vision.Request) (vision.Proposal, error) {
	scrub := v.withoutValues()
	request.Purpose = scrub(request.Purpose)
	request.Candidates = slices.Clone(request.Candidates)
	for i, candidate := range request.Candidates {
		request.Candidates[i].Name, request.Candidates[i].Context = scrub(candidate.Name), scrub(candidate.Context)
	}
	return v.Gated.Propose(ctx, request)
}

func (v commandVision) Order(nearMisses []resolve.Match) []resolve.Match {
	return v.command.orderByMemory(v.command.Page.URL(), nearMisses)
}

func (v commandVision) PriorChallenge() wire.ChallengeType {
	return wire.ChallengeType(v.command.Session.PriorChallenge(v.command.Page.URL()))
}

func (v commandVision) NoteChallenge(kind wire.ChallengeType) {
	v.command.Session.NoteChallenge(v.command.Page.URL(), string(kind))
}

func (v commandVision) NeedOwner(needed bool) {
	if needed {
		v.command.askOwner("A verification challenge stopped this agent. Take over to finish it by hand.")
	} else {
		v.command.Session.StopAsking()
	}
}

// askOwner raises the tray's attention for a challenge that needs a person. It
// stands until the owner answers, stopAsking is called or the session ends.
func (c *Command) askOwner(message string) {
	s := c.Session
	s.SetChallenge(&wire.Attention{
		ID: uuid.NewString(), Kind: wire.AttentionChallenge, At: time.Now().UTC(),
		Principal: s.Principal, SessionID: s.ID, Site: site.Key(c.Page.URL()), Message: message,
	})
}
