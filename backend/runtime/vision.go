package runtime

import (
	"context"
	"slices"
	"sync"
	"time"

	"bobby/backend/intent/steps"
	"bobby/backend/redact"
	"bobby/backend/resolve"
	"bobby/backend/vision"
	"bobby/backend/vision/assist"
	"bobby/backend/wire"
)

type visionService struct {
	*assist.Service
	// switching keeps two changes of the toggle from arriving in the wrong order.
	switching sync.Mutex
}

func (rt *services) openVision() {
	rt.vision.Service = assist.New(assist.Options{Config: rt.options.Config, NoProxy: rt.options.NoVisionProxy, Log: rt.log})
	rt.visionSwitched()
}

// visionSwitched runs after the owner sets a switch.
func (rt *services) visionSwitched() {
	rt.vision.switching.Lock()
	defer rt.vision.switching.Unlock()
	rt.vision.Switch(rt.Switches().Vision && rt.life.Err() == nil)
}

// Vision is the owner's side of vision assist.
func (rt *services) Vision() *assist.Service { return rt.vision.Service }

// VisionSessions counts the live sessions that opted in to vision.
func (rt *manager) VisionSessions() int {
	return len(slices.DeleteFunc(rt.sessions.all(), func(s *session) bool { return !s.policy.VisionAssist }))
}

// checkVisionPolicy may refuse a session before it opens.
func (rt *services) checkVisionPolicy(policy wire.ExecutionPolicy) error {
	return rt.vision.CheckNode(policy.VisionNode)
}

func (c *command) gatedVision() assist.Gated {
	policy := c.session.policy
	return c.rt.vision.For(assist.Grant{Capable: c.Principal.Can(wire.CapVisionAssist), OptedIn: policy.VisionAssist, Node: policy.VisionNode})
}

// visionTime is added to the time that the command may take: a question for
// each control, and another should a prefilled place fail.
func (c *command) visionTime() time.Duration {
	if !c.session.policy.VisionAssist {
		return 0
	}
	controls := 1
	switch input := c.call.Input.(type) {
	case *wire.CompleteForm:
		controls = len(input.Fields)
	case *wire.Extract:
		controls = len(input.Fields)
	}
	return time.Duration(2*controls) * c.gatedVision().Timeout()
}

// intentVision is nil in a session that did not opt in.
func (c *command) intentVision() steps.Vision {
	if !c.session.policy.VisionAssist {
		return nil
	}
	return commandVision{c.gatedVision(), c}
}

// commandVision is the gated backend, with what one command's session knows.
type commandVision struct {
	assist.Gated
	command *command
}

// withoutValues returns what hides the command's own values, and every secret, in text.
func (v commandVision) withoutValues() func(string) string {
	var own redact.Values
	entered := enteredBy(v.command.call.Input)
	for _, value := range slices.Concat(entered.texts, entered.choices) {
		own.AddTyped(value)
	}
	return func(text string) string { return own.Scrub(v.command.session.forReply(text)) }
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
	return v.command.orderByMemory(v.command.page.URL(), nearMisses)
}

func (v commandVision) PriorChallenge() wire.ChallengeType {
	return wire.ChallengeType(v.command.session.priorChallenge(v.command.page.URL()))
}

func (v commandVision) NoteChallenge(kind wire.ChallengeType) {
	v.command.session.noteChallenge(v.command.page.URL(), string(kind))
}

func (v commandVision) NeedOwner(needed bool) {
	if needed {
		v.command.askOwner("A verification challenge stopped this agent. Take over to finish it by hand.")
	} else {
		v.command.session.stopAsking()
	}
}
