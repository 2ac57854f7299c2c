package tools

import (
	"context"
	"sync"
	"time"

	"bobby/backend/runtime/command"
	"bobby/backend/runtime/session"
	"bobby/backend/site"
	"bobby/backend/wire"
)

// titleTime is how long page_list waits for a page that may be hung.
const titleTime = time.Second

func startWorkflow(ctx context.Context, c *command.Command, input *wire.WorkflowStart) (wire.Outcome, error) {
	if outcome, err := checkFirstURL(c, input.URL); err != nil || outcome.Error != nil {
		return outcome, err
	}
	if err := c.OpenSession(ctx, input.SessionCreate); err != nil {
		return wire.Outcome{}, err
	}
	outcome, err := openPageAt(ctx, c, &wire.Navigate{URL: input.URL, TimeoutMs: input.TimeoutMs})
	if outcome.PageID == "" {
		c.Session.Close("its first page did not open")
	}
	return outcome, err
}

// checkFirstURL saves opening a page for an address that is malformed or forbidden.
func checkFirstURL(c *command.Command, address string) (wire.Outcome, error) {
	if address == "" {
		return wire.Outcome{}, nil
	}
	err := c.Runtime.CheckURL(address)
	if wire.HasCode(err, wire.InvalidRequest) {
		return wire.Outcome{}, err
	}
	return command.Failed(err), nil
}

func openPage(ctx context.Context, c *command.Command, input *wire.PageOpen) (wire.Outcome, error) {
	if err := c.FindSession(input.SessionRef); err != nil {
		return wire.Outcome{}, err
	}
	if outcome, err := checkFirstURL(c, input.URL); err != nil || outcome.Error != nil {
		return outcome, err
	}
	outcome, err := openPageAt(ctx, c, &wire.Navigate{URL: input.URL})
	if outcome.PageID != "" {
		outcome.Evidence = append(outcome.Evidence, c.Page.Describe(""))
	}
	return outcome, err
}

// openPageAt opens a page in the command's session. A page that never reached
// its address is closed again, and the outcome then names none.
func openPageAt(ctx context.Context, c *command.Command, navigate *wire.Navigate) (wire.Outcome, error) {
	started := time.Now()
	p, err := c.Session.NewPage(ctx)
	if err != nil {
		return wire.Outcome{}, err
	}
	c.Page = p
	defer c.Use()()
	var outcome wire.Outcome
	if navigate.URL != "" {
		c.Session.NoteTyped(navigate)
		ctx, cancel := c.Bound(ctx)
		defer cancel()
		outcome = c.Scrub(c.RunIntent(ctx, navigate))
	}
	c.Site = site.Key(navigate.URL)
	c.RecordEvent(outcome, started)
	// A document that came but never finished loading can still be looked at.
	state := p.State()
	if outcome.Error != nil && outcome.Error.Code != wire.DialogOpen && (outcome.Error.Code != wire.NavigationFailed || !state.Parsing || state.ErrorPage) {
		c.Runtime.LogError("close a page", p.Discard(ctx))
		return outcome, nil
	}
	p.AddressIn(&outcome)
	return outcome, nil
}

func createSession(ctx context.Context, c *command.Command, input *wire.SessionCreate) (wire.Outcome, error) {
	if err := c.OpenSession(ctx, *input); err != nil {
		return wire.Outcome{}, err
	}
	outcome := command.Completed(c.Session.Describe())
	outcome.SessionID = c.Session.ID
	return outcome, nil
}

func listSessions(c *command.Command) wire.Outcome {
	var outcome wire.Outcome
	for _, s := range c.Runtime.SessionsOf(c.Principal.Name) {
		outcome.Evidence = append(outcome.Evidence, s.Describe())
	}
	return outcome
}

func closeSession(c *command.Command, input *wire.SessionClose) (wire.Outcome, error) {
	if err := c.FindSession(input.SessionRef); err != nil {
		return wire.Outcome{}, err
	}
	downloads := lastDownloads(c, c.Session.AllPages()...)
	c.Session.Close("its agent closed it")
	return command.Completed(downloads...), nil
}

func listPages(ctx context.Context, c *command.Command, input *wire.PageList) (wire.Outcome, error) {
	if err := c.FindSession(input.SessionRef); err != nil {
		return wire.Outcome{}, err
	}
	defer c.Use()()
	ctx, cancel := context.WithTimeout(ctx, titleTime)
	defer cancel()
	pages := c.Session.AllPages()
	evidence := make(wire.EvidenceList, len(pages))
	var asking sync.WaitGroup
	for i, p := range pages {
		asking.Go(func() {
			title, _ := p.Title(ctx) // a page that does not answer is listed without one
			evidence[i] = p.Describe(title)
		})
	}
	asking.Wait()
	return command.Completed(evidence...), nil
}

func closePage(ctx context.Context, c *command.Command) wire.Outcome {
	started := time.Now()
	c.Site = site.Key(c.Page.URL())
	downloads := lastDownloads(c, c.Page)
	outcome := command.Failed(c.Page.Discard(ctx))
	outcome.Evidence = downloads
	c.RecordEvent(outcome, started)
	return outcome
}

// lastDownloads reports what closing some pages does to the downloads that no
// call has finished reporting: a whole file is kept, and any other discarded.
func lastDownloads(c *command.Command, pages ...*session.Page) wire.EvidenceList {
	var evidence wire.EvidenceList
	for _, p := range pages {
		for _, download := range p.TakeDownloads() {
			report := download.Report(c.Principal.Can(wire.CapFileDownload))
			if !download.Ended {
				report.State, report.Cause = "discarded", "its page was closed while it was still running"
			}
			report.Filename, report.Path = p.Session.ForReply(report.Filename), p.Session.ForReply(report.Path)
			evidence = append(evidence, report)
		}
	}
	return evidence
}
