package listing

import (
	"cmp"
	"context"
	"errors"
	"time"

	"bobby/backend/browser"
	"bobby/backend/intent/steps"
	"bobby/backend/rows"
	"bobby/backend/wire"
)

// How long a list may take to change while nothing is loading: after a press, after a
// scroll to its end, after a scroll that only tests for more, and after a scroll within it.
const (
	pressPatience  = 3 * time.Second
	endPatience    = 1500 * time.Millisecond
	testPatience   = 400 * time.Millisecond
	windowPatience = 700 * time.Millisecond
	// turnLimit bounds the wait for one page.
	turnLimit = 20 * time.Second
)

// Why rows were left.
const (
	leftByMaxRows  = "maxRows was reached"
	leftByMaxPages = "maxPages was reached"
)

// Reader reads one list through its pages.
type Reader struct {
	*steps.Command
	List    Found
	MaxRows int
	Read    rows.Collection
	// seen is how the list looked when it was last read.
	seen peek
}

// peek is a cheap look at a list.
type peek struct {
	Gone, Busy           bool
	Count, Digest, First int
	// Above and Below mean that it keeps room for rows that it has not drawn.
	Above, Below bool
}

func (p peek) sameRows(other peek) bool { return p.Count == other.Count && p.Digest == other.Digest }

var errListGone = wire.Fail(wire.TargetNotFound, "the list is no longer on the page").WithRepair("look at the page, then call again")

func (r *Reader) peek(ctx context.Context) (peek, error) {
	return browser.Ask[peek](ctx, r.List.frame, "peekRows", browser.Args{"handle": r.List.Handle})
}

// full means that one row more than was asked for is in hand, which shows that there are more.
func (r *Reader) full() bool { return len(r.Read.Rows) > r.MaxRows }

// reading reads the rows from one on, as they stood between two looks that agree.
func (r *Reader) reading(ctx context.Context, from int) (reading rows.Reading, err error) {
	const tries, spare = 3, 500 // for rows that turn out to be repeats, or parts of one
	for range tries {
		before, err := r.peek(ctx)
		if err == nil && before.Gone {
			err = errListGone
		}
		if err == nil {
			reading, err = browser.Ask[rows.Reading](ctx, r.List.frame, "readRows", browser.Args{"handle": r.List.Handle, "from": from, "most": r.MaxRows + spare})
		}
		if err == nil {
			r.seen, err = r.peek(ctx)
		}
		if err != nil || reading.Swept || before.sameRows(r.seen) {
			return reading, err
		}
	}
	return reading, nil
}

// readPage reads a page that took the place of the last one, if there was one.
func (r *Reader) readPage(ctx context.Context) (err error) {
	if r.seen, err = r.peek(ctx); err != nil {
		return err
	}
	windowed := r.seen.Above || r.seen.Below
	if r.seen.Above {
		if _, err := r.scroll(ctx, "start", windowPatience); err != nil {
			return err
		}
	}
	reading, err := r.reading(ctx, 0)
	if err != nil {
		return err
	}
	if !windowed {
		r.Read.AddPage(reading)
		return nil
	}
	r.Read.StartWindows(reading)
	return r.readWindows(ctx)
}

// readWindows scrolls through a list that draws only the rows in view.
func (r *Reader) readWindows(ctx context.Context) error {
	// Such a list draws some rows ahead, so one scroll may bring no new ones.
	const mostIdle = 3
	for idle := 0; r.seen.Below && !r.full() && idle < mostIdle; {
		if _, err := r.scroll(ctx, "on", windowPatience); err != nil {
			return err
		}
		had := len(r.Read.Rows)
		reading, err := r.reading(ctx, 0)
		if err != nil {
			return err
		}
		if r.Read.AddWindow(reading); len(r.Read.Rows) > had {
			idle = 0
		} else {
			idle++
		}
	}
	return nil
}

var errOutOfTime = wire.Fail(wire.DeadlineExceeded, "the time for the call ran out").WithRepair("ask for fewer rows, or allow a later deadline")

// WithTimeToSpare ends the reading early enough for the rows so far to be returned.
func WithTimeToSpare(ctx context.Context) (context.Context, context.CancelFunc) {
	deadline, bounded := ctx.Deadline()
	if !bounded {
		return context.WithCancel(ctx)
	}
	return context.WithDeadlineCause(ctx, deadline.Add(-time.Until(deadline)/10), errOutOfTime)
}

// LeftBy says that an error kept the remaining rows from being read.
func LeftBy(err error) string { return "the rest was not read: " + wire.FailureOf(err).Message }

// ReadOn reads the pages after the first, and says why rows were left, if any were.
// A page that fails costs only itself and those after it.
func (r *Reader) ReadOn(ctx context.Context, maxPages int) (left string) {
	for page := 1; !r.full(); page++ {
		limit := ""
		if len(r.Read.Rows) == r.MaxRows {
			limit = leftByMaxRows
		} else if page == maxPages {
			limit = leftByMaxPages
		}
		switch more, err := r.turn(ctx, limit != ""); {
		case err != nil:
			return LeftBy(err)
		case !more:
			return ""
		case limit != "":
			return limit
		}
	}
	return leftByMaxRows
}

// ReadFirstPage looks for the list again if the page drew it anew just as it was found.
func ReadFirstPage(ctx context.Context, c *steps.Command, in *wire.ExtractRows) (*Reader, error) {
	const tries = 3
	for range tries {
		list, err := findList(ctx, c, in)
		if err != nil {
			return nil, err
		}
		r := &Reader{Command: c, List: list, MaxRows: cmp.Or(in.MaxRows, wire.DefaultMaxRows)}
		err = r.readPage(ctx)
		if redrawn := errors.Is(err, errListGone) || errors.Is(err, browser.ErrStale) || err == nil && r.seen.Count == 0 && list.Rows > 0; !redrawn {
			return r, err
		}
	}
	return nil, browser.ErrStale
}
