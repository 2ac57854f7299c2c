package widget

import (
	"context"
	"strconv"
	"strings"

	"bobby/backend/browser"
)

// segment is one number of a date that is edited a number at a time.
type segment struct {
	Ref  int
	Unit string
}

func (f *Field) prepareSegments(ctx context.Context) (operation, error) {
	segments, err := ask[[]segment](ctx, f, "viewSegments")
	if err == nil {
		err = f.focus(ctx, f.part(segments[0].Ref))
	}
	return func(ctx context.Context) (Reading, error) { return f.setSegments(ctx, segments) }, err
}

func (f *Field) setSegments(ctx context.Context, segments []segment) (Reading, error) {
	moments := parseMoments(f.text())
	digits := make([]string, len(segments))
	turn := map[string]int{}
	for i, s := range segments {
		if turn[s.Unit] < len(moments) {
			digits[i] = moments[turn[s.Unit]].digits(s.Unit)
		}
		turn[s.Unit]++
	}
	if len(moments) != turn["day"] {
		return Reading{}, f.Unverified("does not take the value in that form, and was left as it was", "write it as YYYY-MM-DD, or A - B for a range")
	}
	for i, s := range segments {
		if digits[i] == "" {
			continue
		}
		if err := f.focus(ctx, f.part(s.Ref)); err != nil {
			return Reading{}, err
		}
		if err := f.press(ctx, strings.Split(digits[i], "")...); err != nil {
			return Reading{}, err
		}
	}
	f.verify = func(r Reading) error {
		for i, typed := range digits {
			if number, _ := strconv.Atoi(typed); typed != "" && (i >= len(r.Items) || r.Items[i] != strconv.Itoa(number)) {
				return f.Unverified("does not show that date", "look for the page's message: the date may be outside what it allows")
			}
		}
		return nil
	}
	last := f.part(segments[len(segments)-1].Ref)
	if err := browser.Tell(ctx, last.Frame, "leave", last.Args()); err != nil {
		return Reading{}, err
	}
	return f.awaitReading(ctx, reactionLimit)
}

// digits are the keys for one unit of the moment, or "" for a unit that it leaves open.
func (m moment) digits(unit string) string {
	hour, rest, _ := strings.Cut(m.clock, ":")
	minute, _, _ := strings.Cut(rest, ":")
	return map[string]string{"year": m.day.Format("2006"), "month": m.day.Format("01"), "day": m.day.Format("02"), "hour": hour, "minute": minute}[unit]
}
