package runtime

import (
	"context"
	"sync"
	"time"

	"bobby/backend/site"
	"bobby/backend/wire"
)

// titleTime is how long page_list waits for a page that may be hung.
const titleTime = time.Second

func (c *command) startWorkflow(ctx context.Context, input *wire.WorkflowStart) (wire.Outcome, error) {
	if outcome, err := c.checkFirstURL(input.URL); err != nil || outcome.Error != nil {
		return outcome, err
	}
	if err := c.openSession(ctx, input.SessionCreate); err != nil {
		return wire.Outcome{}, err
	}
	outcome, err := c.openPageAt(ctx, &wire.Navigate{URL: input.URL, TimeoutMs: input.TimeoutMs})
	if outcome.PageID == "" {
		c.session.close("its first page did not open")
	}
	return outcome, err
}

// checkFirstURL saves opening a page for an address that is malformed or forbidden.
func (c *command) checkFirstURL(address string) (wire.Outcome, error) {
	if address == "" {
		return wire.Outcome{}, nil
	}
	err := c.rt.checkURL(address)
	if wire.HasCode(err, wire.InvalidRequest) {
		return wire.Outcome{}, err
	}
	return failed(err), nil
}

func (c *command) openPage(ctx context.Context, input *wire.PageOpen) (wire.Outcome, error) {
	if err := c.findSession(input.SessionRef); err != nil {
		return wire.Outcome{}, err
	}
	if outcome, err := c.checkFirstURL(input.URL); err != nil || outcome.Error != nil {
		return outcome, err
	}
	outcome, err := c.openPageAt(ctx, &wire.Navigate{URL: input.URL})
	if outcome.PageID != "" {
		outcome.Evidence = append(outcome.Evidence, c.page.describe(""))
	}
	return outcome, err
}

// openPageAt opens a page in the command's session. A page that never reached
// its address is closed again, and the outcome then names none.
func (c *command) openPageAt(ctx context.Context, navigate *wire.Navigate) (wire.Outcome, error) {
	started := time.Now()
	p, err := c.session.newPage(ctx)
	if err != nil {
		return wire.Outcome{}, err
	}
	c.page = p
	defer c.use()()
	var outcome wire.Outcome
	if navigate.URL != "" {
		c.session.noteTyped(navigate)
		ctx, cancel := c.bound(ctx)
		defer cancel()
		outcome = c.scrub(c.runIntent(ctx, navigate))
	}
	c.site = site.Key(navigate.URL)
	c.recordEvent(outcome, started)
	// A document that came but never finished loading can still be looked at.
	state := p.State()
	if outcome.Error != nil && outcome.Error.Code != wire.DialogOpen && (outcome.Error.Code != wire.NavigationFailed || !state.Parsing || state.ErrorPage) {
		c.rt.logError("close a page", p.close(ctx))
		return outcome, nil
	}
	p.address(&outcome)
	return outcome, nil
}

func (c *command) createSession(ctx context.Context, input *wire.SessionCreate) (wire.Outcome, error) {
	if err := c.openSession(ctx, *input); err != nil {
		return wire.Outcome{}, err
	}
	outcome := completed(c.session.describe())
	outcome.SessionID = c.session.id
	return outcome, nil
}

func (c *command) listSessions() wire.Outcome {
	var outcome wire.Outcome
	for _, s := range c.rt.sessionsOf(c.Principal.Name) {
		outcome.Evidence = append(outcome.Evidence, s.describe())
	}
	return outcome
}

func (c *command) closeSession(input *wire.SessionClose) (wire.Outcome, error) {
	if err := c.findSession(input.SessionRef); err != nil {
		return wire.Outcome{}, err
	}
	downloads := c.lastDownloads(c.session.allPages()...)
	c.session.close("its agent closed it")
	return completed(downloads...), nil
}

func (c *command) listPages(ctx context.Context, input *wire.PageList) (wire.Outcome, error) {
	if err := c.findSession(input.SessionRef); err != nil {
		return wire.Outcome{}, err
	}
	defer c.use()()
	ctx, cancel := context.WithTimeout(ctx, titleTime)
	defer cancel()
	pages := c.session.allPages()
	evidence := make(wire.EvidenceList, len(pages))
	var asking sync.WaitGroup
	for i, p := range pages {
		asking.Go(func() {
			title, _ := p.Title(ctx) // a page that does not answer is listed without one
			evidence[i] = p.describe(title)
		})
	}
	asking.Wait()
	return completed(evidence...), nil
}

func (c *command) closePage(ctx context.Context) wire.Outcome {
	started := time.Now()
	c.site = site.Key(c.page.URL())
	downloads := c.lastDownloads(c.page)
	outcome := failed(c.page.close(ctx))
	outcome.Evidence = downloads
	c.recordEvent(outcome, started)
	return outcome
}

func (p *page) describe(title string) wire.Page {
	s := p.session
	return wire.Page{ID: p.ID(), SessionID: s.id, WorkflowHandle: handleOf(p.ID()), URL: s.forReply(p.URL()), Title: s.forReply(title)}
}
