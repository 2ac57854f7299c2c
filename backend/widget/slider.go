package widget

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"bobby/backend/browser"
)

const (
	// maxArrowSteps is how far the keys move a handle before a press on the track is quicker.
	maxArrowSteps = 25
	// maxSliderKeys bounds the keys for one handle.
	maxSliderKeys = 400
)

// slider is one that a script draws. The browser's own is a picker.
type slider struct {
	*Field
	Handles  []int
	Min, Max float64
}

func (f *Field) prepareSlider(ctx context.Context) (operation, error) {
	if _, err := f.reach(ctx); err != nil {
		return nil, err
	}
	s, err := ask[slider](ctx, f, "viewSlider")
	s.Field = f
	return s.set, err
}

func (s slider) set(ctx context.Context) (Reading, error) {
	values := numbersIn(strings.Split(s.text(), rangeSeparator))
	first := 0
	if len(values) == 1 {
		first = slices.Index(s.Handles, s.Element.Ref)
	}
	if values == nil || first+len(values) > len(s.Handles) || slices.Min(values) < s.Min || slices.Max(values) > s.Max {
		return Reading{}, s.Unverified(fmt.Sprintf("runs from %v to %v, and was left as it was", s.Min, s.Max), "pass a number in its range, or A - B for two handles")
	}
	s.verify = func(r Reading) error {
		if now := numbersIn(r.Items); len(now) < first+len(values) || !slices.EqualFunc(now[first:first+len(values)], values, isClose) {
			return s.Unverified("does not stop at that value, and now stands at "+strings.Join(r.Items, rangeSeparator), "pass a value on one of its steps")
		}
		return nil
	}
	// A handle can't pass its neighbour, so the first may need a second turn.
	for turn := range 2*len(values) - 1 {
		i := turn % len(values)
		if err := s.move(ctx, first+i, values[i]); err != nil {
			return Reading{}, err
		}
	}
	if err := s.tell(ctx, "leave"); err != nil {
		return Reading{}, err
	}
	return s.awaitReading(ctx, fadeSpan)
}

// move brings one handle to a value by the arrow keys, after a press on the track if that is far.
func (s slider) move(ctx context.Context, handle int, want float64) error {
	at, err := s.position(ctx, handle, math.NaN())
	step, pressed := 0.0, len(s.Handles) > 1
	for keys := 0; err == nil && !isClose(at, want) && keys < maxSliderKeys; {
		count := 1
		if step != 0 {
			if count = int(math.Round((want - at) / step)); count == 0 {
				return nil // the value lies between two steps
			}
		} else if want < at {
			count = -1
		}
		if !pressed && (count > maxArrowSteps || count < -maxArrowSteps) {
			pressed = true
			at, err = s.pressTrack(ctx, handle, at, want)
			continue
		}
		from, presses := at, min(max(count, -count), maxSliderKeys)
		if at, err = s.pressArrows(ctx, handle, from, count > 0, presses); err == nil && at == from {
			if pressed {
				return nil
			}
			pressed = true
			at, err = s.pressTrack(ctx, handle, at, want)
		} else {
			step = (at - from) / math.Copysign(float64(presses), float64(count))
		}
		keys += presses
	}
	return err
}

func (s slider) pressArrows(ctx context.Context, handle int, from float64, forward bool, presses int) (float64, error) {
	key := "ArrowLeft"
	if forward {
		key = "ArrowRight"
	}
	if err := s.focus(ctx, s.part(s.Handles[handle])); errors.As(err, new(*browser.Obstacle)) {
		return from, nil // then the pointer is tried
	} else if err != nil {
		return from, err
	}
	if err := s.press(ctx, slices.Repeat([]string{key}, presses)...); err != nil {
		return from, err
	}
	return s.position(ctx, handle, from)
}

func (s slider) pressTrack(ctx context.Context, handle int, from, want float64) (float64, error) {
	if err := s.clickPart(ctx, "aimAlongTrack", "fraction", (want-s.Min)/(s.Max-s.Min)); err != nil {
		return from, err
	}
	return s.position(ctx, handle, from)
}

// position waits a moment for the handle to leave where it was.
func (s slider) position(ctx context.Context, handle int, from float64) (float64, error) {
	at := from
	_, err := s.Page.Until(ctx, fadeSpan, func() (bool, error) {
		if err := s.tell(ctx, "afterFrame"); err != nil {
			return false, err
		}
		r, err := s.Read(ctx)
		if now := numbersIn(r.Items); handle < len(now) {
			at = now[handle]
		}
		return at != from && !math.IsNaN(at), err
	})
	if err == nil && math.IsNaN(at) {
		err = errWrongKind
	}
	return at, err
}

// numbersIn reads each text as a number, less a unit; it returns nil if one is none.
func numbersIn(texts []string) []float64 {
	var numbers []float64
	for _, text := range texts {
		number, err := strconv.ParseFloat(strings.Trim(text, " %$€£"), 64)
		if err != nil || math.IsNaN(number) {
			return nil
		}
		numbers = append(numbers, number)
	}
	return numbers
}

func isClose(a, b float64) bool {
	const rounding = 1e-9
	return math.Abs(a-b) <= rounding*max(1, math.Abs(b))
}
