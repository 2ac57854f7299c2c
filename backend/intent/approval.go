package intent

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"bobby/backend/browser"
	"bobby/backend/browser/driver"
	"bobby/backend/site"
	"bobby/backend/submits"
	"bobby/backend/wire"
)

// Approver stands for an owner who wants to approve what happens on some sites.
type Approver interface {
	// Guards reports whether any of the addresses is on such a site.
	Guards(addresses ...string) bool
	// Approve uses up the owner's approval, or asks for one and fails with awaitingOwner.
	Approve(question submits.Question) error
	// Await waits, with the page released, for the answer to what asked is about.
	// After nil, the command looks again.
	Await(ctx context.Context, asked error) error
}

// nature is how the page script classes a control.
type nature string

const (
	naturePage   nature = "page"
	natureLink   nature = "link" // one that only leads to its address
	natureText   nature = "text"
	natureChoice nature = "choice" // in a form that has a button
	natureButton nature = "button"
)

// How long a page has to act on input that needed no approval. Pages often delay what a choice sends.
const (
	sendGrace   = 150 * time.Millisecond
	choiceGrace = 600 * time.Millisecond
)

// proposal is input that is about to reach an element. The zero one is a press
// on a part of the field being filled, which was weighed with the fill.
type proposal struct {
	element browser.Element
	// args tell the page script which input it is.
	args browser.Args
	// action and detail say it to the owner. "Always" covers any detail.
	action, detail string
	// free are the natures of control on which it needs no approval, unless the page then sends something.
	free []nature
	// repeated means that it is a double or triple click.
	repeated bool
}

// subject is the control that a proposal would activate.
type subject struct {
	Ref    int
	Target wire.Target
	Text   string
	Nature nature
	// Holds means that a fill would change nothing.
	Holds, Sensitive bool
	FormAction, Row  string
	Hidden           []string
	Values           []wire.ShownValue
}

// supervision is one step of a command, through all its tries.
type supervision struct {
	fence *browser.Fence
	grace time.Duration
	// followed reports whether the input was to a link, which has led to another page.
	followed func() bool
	// sends means that a try showed the input to send something.
	sends bool
	// approved means that the owner allowed a fill, and opener is what it pressed first.
	approved bool
	opener   browser.Element
}

// supervised repeats a try, which must resolve afresh, after each answer of the
// owner's, and when input that seemed to need no approval turns out to.
func (c *command) supervised(ctx context.Context, try func() error) error {
	if c.Approver == nil || c.supervision != nil {
		return try()
	}
	s := &supervision{}
	c.supervision = s
	defer func() { c.supervision = nil }()
	for {
		err := try()
		if fence := s.fence; fence != nil {
			s.fence = nil
			if breach := fence.Lower(ctx, s.grace); breach.Tried && !s.followed() {
				if s.sends = true; breach.Restored {
					continue
				}
				return wire.Fail(wire.PolicyDenied, "the page tried to send this change at once, which needs the owner's approval; it was stopped, and is not saved").
					WithRepair("reload the page, then make the change with click, which asks the owner")
			}
		}
		if !wire.HasCode(err, wire.AwaitingOwner) {
			return err
		}
		if err := c.Approver.Await(ctx, err); err != nil {
			return err
		}
	}
}

// question returns what the owner must approve, or nil. Input that needs no
// approval on a guarded site gets a fence, which supervised lowers.
func (c *command) question(ctx context.Context, p proposal) (*submits.Question, error) {
	if c.Approver == nil || p.element.Frame == nil {
		return nil, nil
	}
	frame := p.element.Frame
	p.args["ref"] = p.element.Ref
	about, err := browser.Ask[subject](ctx, frame, "approvalSubject", p.args)
	if err != nil || !c.Approver.Guards(append(frame.Addresses(), about.FormAction)...) {
		return nil, err
	}
	if s := c.supervision; s != nil && !s.sends && (about.Holds || slices.Contains(p.free, about.Nature)) {
		return nil, s.raiseFence(ctx, c.Page, frame, about)
	}
	if p.repeated && about.Nature == natureButton {
		return nil, wire.Fail(wire.PolicyDenied, "on this site the owner approves one click of a button at a time").WithRepair("leave clickCount out")
	}
	states, err := browser.AskShown[[]string](ctx, c.Page, "fieldState", nil)
	if err != nil {
		return nil, err
	}
	about.Target.FramePath = frame.Path
	q := &submits.Question{
		Shown: c.shown(p, about), Control: controlAt(c.Page, about.Target), State: append(about.Hidden, frame.URL, about.FormAction, p.detail),
		Picture: func() wire.ApprovalPicture { return c.outlined(ctx, browser.Element{Frame: frame, Ref: about.Ref}) },
	}
	for _, state := range states {
		q.State = append(q.State, state.Value...)
	}
	return q, nil
}

// approve is question and answer for input that is no click, and so meets no block.
func (c *command) approve(ctx context.Context, p proposal) error {
	q, err := c.question(ctx, p)
	if q == nil {
		return err
	}
	if err = c.Approver.Approve(*q); err == nil && c.supervision != nil {
		c.supervision.approved = true
	}
	return err
}

func (s *supervision) raiseFence(ctx context.Context, page *browser.Page, frame *browser.Frame, about subject) (err error) {
	if s.fence != nil {
		return nil
	}
	if s.grace = sendGrace; about.Nature == natureChoice {
		s.grace = choiceGrace
	}
	own := []string{site.Key(page.URL()), site.Key(frame.URL), site.Key(about.FormAction)}
	leaving := []driver.FrameID{page.Main().ID, frame.ID, ""}
	visits := page.Visits()
	followed := func() bool { return about.Nature == natureLink && page.Visits() != visits }
	s.followed = followed
	s.fence, err = frame.Fence(ctx, func(r driver.Outgoing) bool {
		if followed() {
			return false
		}
		writes := !slices.Contains([]string{http.MethodGet, http.MethodHead, http.MethodOptions}, r.Method)
		if r.Type == "document" {
			return writes || about.Nature != natureLink && slices.Contains(leaving, r.Frame)
		}
		return writes && slices.Contains(own, site.Key(r.URL))
	})
	return err
}

const (
	maxShownValues = 100
	maxShownChars  = 2000
)

func (c *command) shown(p proposal, about subject) wire.Approval {
	text := func(s string) string {
		s, cut := c.excerpt(s, maxShownChars)
		if cut {
			return s + "… (and more)"
		}
		return s
	}
	address := c.Page.URL()
	if about.Nature == natureButton && (p.args["input"] == "enter" || p.action == "Press Space on") {
		p.action = pressAction
	}
	shown := wire.Approval{
		Site: site.Key(address), Host: hostOf(address), URL: text(address), Action: p.action, Detail: text(p.detail), Row: text(about.Row),
		Control: text(cmp.Or(about.Target.AccessibleName, about.Text, about.Target.Role, "a part of the page")), Values: []wire.ShownValue{},
	}
	if about.Nature == naturePage {
		shown.Control = "the page"
	}
	if about.Sensitive && p.detail != "" {
		shown.Detail = "a hidden value"
	}
	for _, other := range []string{p.element.Frame.URL, about.FormAction} {
		if host := hostOf(other); host != "" && host != shown.Host {
			shown.SendsTo = host
		}
	}
	for i, value := range about.Values {
		if i == maxShownValues {
			shown.Values = append(shown.Values, wire.ShownValue{Label: "…", Value: "and more fields"})
			break
		}
		shown.Values = append(shown.Values, wire.ShownValue{Label: text(value.Label), Value: text(value.Value), Masked: value.Masked})
	}
	return shown
}

func hostOf(address string) string {
	parsed, err := url.Parse(strings.TrimPrefix(site.WithoutQuery(address), "blob:"))
	if err != nil {
		return ""
	}
	return parsed.Host
}

const pictureLimit = 10 * time.Second

// outlined is a picture of the page and the control's place in it. A request does without one that cannot be taken.
func (c *command) outlined(ctx context.Context, control browser.Element) wire.ApprovalPicture {
	ctx, cancel := context.WithTimeout(ctx, pictureLimit)
	defer cancel()
	_ = c.Page.Activate(ctx) // a tab behind its popup is not drawn
	// Aiming scrolls it into view, and drops the guard of a click that will not be sent now.
	_, _ = control.Aim(ctx)
	picture, err := c.Page.Screenshot(ctx, browser.Shot{})
	if err != nil {
		return wire.ApprovalPicture{}
	}
	box, _ := control.Box(ctx)
	x, y := picture.Scale/float64(picture.Width), picture.Scale/float64(picture.Height)
	return wire.ApprovalPicture{PNG: picture.PNG, Outline: wire.Area{Left: box.X * x, Top: box.Y * y, Width: box.Width * x, Height: box.Height * y}}
}
