package find

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"time"

	"bobby/backend/browser"
	"bobby/backend/browser/driver"
	"bobby/backend/intent/steps"
	"bobby/backend/intent/steps/approval"
	"bobby/backend/intent/steps/click"
	"bobby/backend/intent/steps/control"
	"bobby/backend/resolve"
)

const (
	// uncoverPace is how long the page gets to show a control by itself, and after each step.
	uncoverPace = 200 * time.Millisecond
	// hoverLimit outlasts the usual delay before a menu or a tooltip shows.
	hoverLimit = 450 * time.Millisecond
	// maxVeils bounds the menus within menus that are opened for one control.
	maxVeils = 4
	// maxTooltips bounds the buttons that are hovered for their names, and maxBlanks those in a row that show none.
	maxTooltips, maxBlanks = 24, 2
)

// uncovering does what a person would to make a control appear. Its steps are a
// courtesy: where the page will not answer, the search says so.
type uncovering struct {
	c    *steps.Command
	seek control.Seek
	next time.Time
	// steps are what is left to try for a control that is not there. Each reports whether it is used up.
	steps            []func(context.Context) (bool, error)
	veils            []int
	toured, scrolled bool
	blanks           int
}

func newUncovering(c *steps.Command, s control.Seek) *uncovering {
	u := &uncovering{c: c, seek: s, next: time.Now().Add(uncoverPace)}
	u.steps = append(u.steps, u.tour)
	if s.Acts() && s.Purpose != "" {
		u.steps = append(u.steps, u.openNamed, u.hoverNamedRow, u.readTooltips, u.scrollList)
	}
	return u
}

// prepare is control.prepare, with a step towards a control that is hidden or not there.
func (u *uncovering) prepare(ctx context.Context, k control.Control, ready control.Readiness) error {
	if k.Ranking.Verdict == resolve.NotFound {
		if err := u.advance(ctx); err != nil {
			return err
		}
	}
	return k.Prepare(func(k control.Control) error {
		err := ready(k)
		if obstacle, ok := errors.AsType[*browser.Obstacle](err); !ok || obstacle.Kind != "hidden" || !u.seek.Acts() {
			return err
		}
		if err := u.unveil(ctx, k.Element); err != nil {
			return err
		}
		return ready(k)
	})
}

func (u *uncovering) advance(ctx context.Context) error {
	for len(u.steps) > 0 && !time.Now().Before(u.next) {
		usedUp, err := u.steps[0](ctx)
		if !usedUp || err != nil {
			return err
		}
		u.steps = u.steps[1:]
	}
	return nil
}

func (u *uncovering) rest() { u.next = time.Now().Add(uncoverPace) }

// turnBack puts the scroll positions back.
func (u *uncovering) turnBack(ctx context.Context) {
	if u.scrolled {
		_ = browser.Tell(ctx, u.c.Page.Main(), "scrollListBack", nil)
	}
	if u.toured {
		_ = browser.Tell(ctx, u.c.Page.Main(), "endTour", nil)
	}
}

// veil is the outermost thing that hides a control, with what to hover over and what to press to lift it.
type veil struct{ Veil, Hover, Press int }

// unveil lifts one veil after another, and tries each only once.
func (u *uncovering) unveil(ctx context.Context, element browser.Element) error {
	look := func() (*veil, error) { return browser.Ask[*veil](ctx, element.Frame, "viewVeil", element.Args()) }
	v, err := look()
	for err == nil && v != nil && !slices.Contains(u.veils, v.Veil) && len(u.veils) < maxVeils {
		u.veils = append(u.veils, v.Veil)
		tried := *v
		lifted := func(limit time.Duration) (bool, error) {
			return u.c.Page.Until(ctx, limit, func() (_ bool, err error) {
				v, err = look()
				return v == nil || v.Veil != tried.Veil, err
			})
		}
		shown, limit := false, hoverLimit
		if tried.Press != 0 {
			limit = uncoverPace
		}
		if u.hover(ctx, browser.Element{Frame: element.Frame, Ref: tried.Hover}) {
			shown, err = lifted(limit)
		}
		if err == nil && !shown && tried.Press != 0 {
			if err = u.press(ctx, browser.Element{Frame: element.Frame, Ref: tried.Press}); err == nil {
				_, err = lifted(steps.ReactionLimit)
			}
		}
	}
	return err
}

func (u *uncovering) hover(ctx context.Context, element browser.Element) bool {
	if element.Ref == 0 {
		return false
	}
	spot, err := element.Aim(ctx)
	return err == nil && u.c.Page.Pointer(ctx, driver.PointerStep{Action: driver.Move, At: spot}) == nil
}

// press opens a menu or a tab. It fails only if the host refuses the press.
func (u *uncovering) press(ctx context.Context, opener browser.Element) error {
	if _, err := opener.Aim(ctx); err != nil {
		return ctx.Err()
	}
	if err := click.AnnouncePress(ctx, u.c, opener, approval.PressProposal(opener)); err != nil {
		return err
	}
	_ = click.WhenReady(ctx, u.c.Page, control.Control{}, func() (browser.Element, error) { return opener, nil })
	return nil
}

// tour scrolls to the parts of a page that appear only in view.
func (u *uncovering) tour(ctx context.Context) (bool, error) {
	moved, _ := browser.Ask[bool](ctx, u.c.Page.Main(), "visitDormant", browser.Args{"first": !u.toured})
	if moved {
		u.toured = true
		u.rest()
	}
	return !moved, nil
}

// A purpose names a place after a preposition, or by what it is: "Export from the File menu", "Billing > Tax number".
var namedPlace = regexp.MustCompile(`(?i)\b(?:in|on|from|under|inside|via)\b(.+)|(.+)(?: > |\b(?:menu|tab|section|dropdown)\b.*\w)`)

func (u *uncovering) openNamed(ctx context.Context) (bool, error) {
	place := namedPlace.FindStringSubmatch(u.seek.Purpose)
	if place == nil {
		return true, nil
	}
	main := u.c.Page.Main()
	look := func() veil {
		v, _ := browser.Ask[veil](ctx, main, "namedOpener", browser.Args{"phrase": place[1] + place[2]})
		return v
	}
	if !u.hover(ctx, browser.Element{Frame: main, Ref: look().Hover}) {
		return true, nil
	}
	u.rest()
	// The next look may find that hovering was enough.
	u.steps = slices.Insert(u.steps, 1, func(ctx context.Context) (bool, error) {
		if v := look(); v.Press != 0 {
			defer u.rest()
			return true, u.press(ctx, browser.Element{Frame: main, Ref: v.Press})
		}
		return true, nil
	})
	return true, nil
}

func (u *uncovering) hoverNamedRow(ctx context.Context) (bool, error) {
	main := u.c.Page.Main()
	row, _ := browser.Ask[int](ctx, main, "namedRow", browser.Args{"phrase": u.seek.Purpose})
	if u.hover(ctx, browser.Element{Frame: main, Ref: row}) {
		u.rest()
	}
	return true, nil
}

// readTooltips hovers over bare icon buttons. Once one shows its name they all are, so that no near match wins by being first.
func (u *uncovering) readTooltips(ctx context.Context) (bool, error) {
	if u.seek.Want != resolve.WantActivate && u.seek.Want != resolve.WantSubmit {
		return true, nil
	}
	main := u.c.Page.Main()
	for count := range maxTooltips {
		button := browser.Element{Frame: main}
		if button.Ref, _ = browser.Ask[int](ctx, main, "nextNameless", nil); !u.hover(ctx, button) {
			break
		}
		if shown, _ := u.c.Page.Until(ctx, hoverLimit, func() (bool, error) { return browser.Ask[bool](ctx, main, "readTooltip", button.Args()) }); shown {
			u.blanks = 0
		} else if u.blanks++; u.blanks == maxBlanks {
			break
		} else if count == 0 {
			return false, nil
		}
	}
	u.rest()
	return true, nil
}

// scrollList is never used up, since the end of a list may bring more.
func (u *uncovering) scrollList(ctx context.Context) (bool, error) {
	moved, _ := browser.Ask[bool](ctx, u.c.Page.Main(), "scrollList", browser.Args{"first": !u.scrolled})
	if u.scrolled = u.scrolled || moved; !moved {
		u.rest()
	}
	return false, nil
}
