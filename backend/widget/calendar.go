package widget

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"bobby/backend/browser"
	"bobby/backend/wire"
)

// maxTurns bounds the pages of a calendar that are turned for one day.
const maxTurns = 720

// dateField is a text box or a button that is given dates, by typing or in its calendar.
type dateField struct {
	*Field
	// Hints may name its format, and Text is what it holds.
	Hints []string
	Text  string
	// Ends are its text boxes: two, for some ranges. Icon is a button that may open its calendar.
	Ends   []int
	Icon   int
	Months [][]string

	moments []moment
	layout  string
}

// calendarView is an open calendar, with the cell of the day that was asked about.
type calendarView struct {
	First, Cell, Confirm int
	Disabled             bool
	// Back and Forward are its arrows, those for one month first.
	Back, Forward []int
}

// isFarFrom reports whether the arrows would take long to reach a day, or there are none.
func (v *calendarView) isFarFrom(m moment) bool {
	return v.Cell == 0 && (max(v.First-m.month(), m.month()-v.First) > monthsInYear/2 || len(v.Back)+len(v.Forward) == 0)
}

func (f *Field) wantsDates() bool {
	opensCalendar := f.shape.Way == "text" && f.shape.SingleLine || f.shape.Way == "button" || f.shape.Way == "list" && !f.shape.Guessed
	return opensCalendar && f.Action.Kind == wire.SetText && f.replaces() && !f.KeepFocus && parseMoments(f.text()) != nil
}

func (f *Field) prepareDates(ctx context.Context) (operation, error) {
	if _, err := f.reach(ctx); err != nil {
		return nil, err
	}
	// The focus may open the calendar.
	if err := f.tell(ctx, "watchForPopup"); err != nil {
		return nil, err
	}
	typable := f.shape.Way == "text"
	if typable {
		field, err := f.beginTyping(ctx)
		if obstacle, ok := errors.AsType[*browser.Obstacle](err); ok && obstacle.Kind == errReadOnly.Kind {
			typable = false
		} else if err != nil || field.Picker || field.Sensitive {
			return func(ctx context.Context) (Reading, error) { return f.setText(ctx, field) }, err
		}
	}
	d, err := ask[dateField](ctx, f, "viewDate")
	d.Field, d.moments, d.layout = f, parseMoments(f.text()), layoutOf(d.Hints, d.Text)
	if len(d.Ends) != len(d.moments) {
		d.Ends = []int{f.Element.Ref}
	}
	return func(ctx context.Context) (Reading, error) { return d.set(ctx, typable) }, err
}

// set types the dates where the format is known. Elsewhere only the calendar can show that they were understood.
func (d *dateField) set(ctx context.Context, typable bool) (Reading, error) {
	d.shape.Way = "calendar"
	d.verify = d.verifyDays
	timed := d.moments[0].clock != ""
	if typable && (strings.Contains(d.layout, "2006") && len(d.Ends) == len(d.moments) || timed) {
		if r, err := d.typeIn(ctx); err != nil || d.verify(r) == nil || timed {
			return r, err
		}
	}
	opened, err := d.openCalendar(ctx, typable)
	switch {
	case err != nil:
		return Reading{}, err
	case !opened && typable:
		return d.typeIn(ctx)
	case !opened:
		return Reading{}, errReadOnly
	}
	d.layout = ""
	for _, m := range d.moments {
		if err := d.pick(ctx, m, typable && len(d.moments) == 1); err != nil {
			_ = d.closePopup(ctx) // the first failure is the one to tell
			return Reading{}, err
		}
	}
	if err := d.confirm(ctx); err != nil {
		return Reading{}, err
	}
	if err := ignoreStale(d.closePopup(ctx)); err != nil {
		return Reading{}, err
	}
	return d.awaitReading(ctx, reactionLimit)
}

func (d *dateField) verifyDays(r Reading) error {
	text := r.Text
	if len(d.moments) == 1 && r.Kind == "text" {
		text = r.Items[0]
	}
	if !showsDays(text, d.moments, d.layout, d.Months) {
		return d.Unverified("does not show that date", "look for the page's message: the date may be outside what it allows")
	}
	d.Reformatted = text != d.text()
	return nil
}

func (d *dateField) typeIn(ctx context.Context) (Reading, error) {
	var texts []string
	for _, m := range d.moments {
		texts = append(texts, m.format(cmp.Or(d.layout, time.DateOnly)))
	}
	if d.layout == "" && len(d.Ends) == 1 {
		texts = []string{d.text()}
	} else if len(d.Ends) == 1 {
		texts = []string{strings.Join(texts, rangeSeparator)}
	}
	for i, text := range texts {
		end := *d.Field
		end.Element, end.Action.Value = d.part(d.Ends[i]), &text
		end.shape = shape{Way: "text"}
		field, err := end.beginTyping(ctx)
		if err == nil {
			_, err = end.setText(ctx, field)
		}
		if err != nil {
			return Reading{}, err
		}
	}
	if err := ignoreStale(d.closePopup(ctx)); err != nil {
		return Reading{}, err
	}
	return d.awaitReading(ctx, fadeSpan)
}

func (d *dateField) view(ctx context.Context, m moment) (*calendarView, error) {
	return ask[*calendarView](ctx, d.Field, "viewCalendar", "month", m.month(), "day", m.day.Day())
}

// awaitCalendar returns the calendar once it passes the test, or as it is when nothing more will come.
func (d *dateField) awaitCalendar(ctx context.Context, m moment, limit time.Duration, test func(*calendarView) bool) (view *calendarView, err error) {
	_, err = d.awaitReaction(ctx, limit, func() (_ bool, err error) {
		view, err = d.view(ctx, m)
		return view != nil && test(view), err
	})
	return view, err
}

func anyCalendar(*calendarView) bool { return true }

// openCalendar presses the field, and then its icon. A bare text box needs no calendar.
func (d *dateField) openCalendar(ctx context.Context, typable bool) (bool, error) {
	if d.shape.Guessed {
		if err := d.Host.Announce(ctx, d.Element); err != nil {
			return false, err
		}
	}
	// One that the focus has opened is transparent at first, and a press would shut it.
	if err := browser.Tell(ctx, d.Element.Frame, "afterAppearing", nil); err != nil {
		return false, err
	}
	press := func() error { return d.clickPart(ctx, "aimAtOpener") }
	tries, limit := []func() error{press}, reactionLimit
	if d.Icon != 0 {
		tries = append(tries, func() error { return d.click(ctx, d.Icon) })
	}
	if typable {
		limit = fadeSpan
	} else if !d.shape.Guessed {
		tries = append(tries, press) // the first may have shut it
	}
	for _, try := range tries {
		view, err := d.view(ctx, d.moments[0])
		if err == nil && view == nil {
			if err = try(); err == nil {
				view, err = d.awaitCalendar(ctx, d.moments[0], limit, anyCalendar)
			}
		}
		if err != nil || view != nil {
			return view != nil, err
		}
	}
	return false, nil
}

// pick turns the calendar to a day's month and clicks the day.
func (d *dateField) pick(ctx context.Context, m moment, typable bool) error {
	view, err := d.awaitCalendar(ctx, m, reactionLimit, anyCalendar)
	if err == nil && typable && view != nil && view.isFarFrom(m) {
		view, err = d.leadByTyping(ctx, m)
	}
	strides, visits := map[int]int{}, map[int]int{}
	// A month may come twice while the arrows' strides are learned. A third time means that none leads on.
	for turns := 0; err == nil && view != nil && view.Cell == 0 && visits[view.First] < 2 && turns < maxTurns; turns++ {
		from := view.First
		visits[from]++
		if view, err = d.turn(ctx, m, view, strides); view != nil && view.First == from {
			break
		}
	}
	switch {
	case err != nil:
		return err
	case view == nil || view.Cell == 0 || view.Disabled:
		return d.Unverified("does not offer that day in its calendar", "pass a date that the page allows")
	}
	return d.Host.Click(ctx, func() (browser.Element, error) {
		view, err := d.view(ctx, m)
		if err == nil && (view == nil || view.Cell == 0) {
			err = browser.ErrStale
		}
		if err != nil {
			return browser.Element{}, err
		}
		return d.part(view.Cell), nil
	})
}

// leadByTyping saves turning many pages, since most calendars follow a date that they can read.
// If this one reads none, the box is left empty, so that it is not led astray.
func (d *dateField) leadByTyping(ctx context.Context, m moment) (view *calendarView, err error) {
	for _, text := range []string{m.format(time.DateOnly), m.format("01/02/2006"), m.format("02/01/2006"), ""} {
		if err := d.refocus(ctx, d.Element, true); err != nil {
			return nil, err
		}
		if err := errors.Join(d.enterTyped(ctx, text), d.tell(ctx, "endTyping", "keepFocus", true)); err != nil {
			return nil, err
		}
		if view, err = d.awaitCalendar(ctx, m, fadeSpan, func(view *calendarView) bool { return view.Cell != 0 }); err != nil || view != nil && view.Cell != 0 {
			break
		}
	}
	return view, err
}

// turn moves the calendar towards a month. Strides are how far each arrow, counted outwards, has been seen to turn it.
func (d *dateField) turn(ctx context.Context, m moment, view *calendarView, strides map[int]int) (*calendarView, error) {
	turned := func(now *calendarView) bool { return now.First != view.First }
	if jumped, err := ask[bool](ctx, d.Field, "jumpCalendar", "month", m.month()); err != nil {
		return nil, err
	} else if jumped {
		if now, err := d.awaitCalendar(ctx, m, fadeSpan, turned); err != nil || now != nil && turned(now) {
			return now, err
		}
	}
	arrows, distance := view.Forward, m.month()-view.First
	if distance < 0 {
		arrows, distance = view.Back, -distance
	}
	if len(arrows) == 0 {
		return view, nil
	}
	arrow := 0
	for i := range slices.Backward(arrows) {
		if cmp.Or(strides[i], monthsInYear) <= distance && cmp.Or(strides[i], monthsInYear) > strides[arrow] {
			arrow = i
			break
		}
	}
	if err := d.click(ctx, arrows[arrow]); err != nil {
		return nil, err
	}
	now, err := d.awaitCalendar(ctx, m, reactionLimit, turned)
	if now != nil {
		strides[arrow] = max(now.First-view.First, view.First-now.First)
	}
	return now, err
}

// confirm presses the calendar's own OK, if it stays open and has one.
func (d *dateField) confirm(ctx context.Context) error {
	if err := d.tell(ctx, "afterFrame"); err != nil {
		return err
	}
	view, err := d.view(ctx, d.moments[0])
	if err != nil || view == nil || view.Confirm == 0 {
		return ignoreStale(err)
	}
	return d.click(ctx, view.Confirm)
}
