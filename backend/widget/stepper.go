package widget

import (
	"context"
	"math"
)

// maxStepperKeys bounds the keys for one fill.
const maxStepperKeys = 200

// stepper is a number that only steps up and down. A bound is empty if it has none.
type stepper struct {
	*Field
	Min, Max string
}

func (f *Field) prepareStepper(ctx context.Context) (operation, error) {
	if _, err := f.reach(ctx); err != nil {
		return nil, err
	}
	s, err := ask[stepper](ctx, f, "viewStepper")
	s.Field = f
	return s.set, err
}

func (s stepper) set(ctx context.Context) (Reading, error) {
	want := numberIn(s.text())
	if math.IsNaN(want) || want < numberIn(s.Min) || want > numberIn(s.Max) {
		return Reading{}, s.Unverified("takes only a number within its bounds, and was left as it was", "pass a number in its range")
	}
	s.verify = func(r Reading) error {
		if !isClose(numberIn(r.Text), want) {
			return s.Unverified("does not stop at that value, and now stands at "+r.Text, "pass a value on one of its steps")
		}
		return nil
	}
	if err := s.move(ctx, want); err != nil {
		return Reading{}, err
	}
	if err := s.tell(ctx, "leave"); err != nil {
		return Reading{}, err
	}
	return s.awaitReading(ctx, fadeSpan)
}

// move presses one arrow key until the value is reached or passed, or a press brings it no nearer.
func (s stepper) move(ctx context.Context, want float64) error {
	r, err := s.Read(ctx)
	if err != nil {
		return err
	}
	at, key, sign := numberIn(r.Text), "ArrowUp", 1.0
	if want < at {
		key, sign = "ArrowDown", -1
	}
	if err := s.focus(ctx, s.Element); err != nil {
		return err
	}
	for keys := 0; keys < maxStepperKeys && sign*(want-at) > 0 && !isClose(at, want); keys++ {
		if err := s.press(ctx, key); err != nil {
			return err
		}
		from := at
		_, err := s.awaitReaction(ctx, fadeSpan, func() (bool, error) {
			r, err := s.Read(ctx)
			at = numberIn(r.Text)
			return at != from, err
		})
		if err != nil || sign*(at-from) <= 0 {
			return err
		}
	}
	return nil
}

// numberIn reads one text as numbersIn does; it returns NaN if that is no number.
func numberIn(text string) float64 {
	if numbers := numbersIn([]string{text}); numbers != nil && !math.IsInf(numbers[0], 0) {
		return numbers[0]
	}
	return math.NaN()
}
