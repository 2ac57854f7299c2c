package tools

import (
	"context"
	"time"

	"bobby/backend/runtime/command"
	"bobby/backend/runtime/inputs"
	"bobby/backend/site"
	"bobby/backend/wire"
)

// ownerHelp asks for the owner, and waits until the session is the agent's again.
func ownerHelp(ctx context.Context, c *command.Command, input *wire.OwnerHelp) wire.Outcome {
	started := time.Now()
	c.Site = site.Key(c.Page.URL())
	request := wire.Attention{Site: c.Site, Page: c.PagePattern(c.Page.URL()), Message: c.Session.ForReply(input.Message)}
	outcome := command.Failed(c.Session.AwaitHelp(ctx, request, inputs.OwnerWaitOf(input)))
	if outcome.Error == nil {
		outcome = afterHelp(ctx, c)
	}
	outcome = c.Scrub(outcome)
	c.RecordEvent(outcome, started)
	return outcome
}

// afterHelp shows the agent the page that the owner left.
func afterHelp(ctx context.Context, c *command.Command) wire.Outcome {
	var outcome wire.Outcome
	ctx, done := c.Bound(ctx)
	defer done()
	if last := c.Session.ForemostPage(); last != nil {
		last.AddressIn(&outcome)
		last.MarkUnseen()
		outcome.Evidence = c.Glance(ctx, last)
	}
	return outcome
}
