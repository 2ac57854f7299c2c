package browser

import (
	"context"

	"bobby/backend/browser/driver"
)

// Reply is one frame's answer.
type Reply[T any] struct {
	Frame *Frame
	Value T
}

// AskLater is Ask without the wait, which it returns.
func AskLater[T any](ctx context.Context, frame *Frame, method Method[T], args any) func() (T, error) {
	var value T
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = Ask(ctx, frame, method, args)
		done <- err
	}()
	return func() (T, error) {
		err := <-done
		return value, err
	}
}

// poll is one question put to several frames at once.
type poll[T any] struct {
	method  Method[T]
	args    any
	pending map[driver.FrameID]func() (T, error)
	ends    []context.CancelFunc
}

func newPoll[T any](method Method[T], args any) *poll[T] {
	return &poll[T]{method: method, args: args, pending: map[driver.FrameID]func() (T, error){}}
}

func (q *poll[T]) ask(ctx context.Context, frames []*Frame) {
	for _, frame := range frames {
		if q.pending[frame.ID] == nil {
			bounded, end := frame.bound(ctx)
			q.pending[frame.ID], q.ends = AskLater(bounded, frame, q.method, q.args), append(q.ends, end)
		}
	}
}

// replies asks those of the frames that were not asked yet, and waits for these frames alone.
func (q *poll[T]) replies(ctx context.Context, frames []*Frame) ([]Reply[T], error) {
	q.ask(ctx, frames)
	var replies []Reply[T]
	for _, frame := range frames {
		if value, err := q.pending[frame.ID](); err == nil {
			replies = append(replies, Reply[T]{frame, value})
		} else if frame.parent == nil || !skippable(ctx, err) {
			return nil, err
		}
	}
	return replies, nil
}

func (q *poll[T]) end() {
	for _, end := range q.ends {
		end()
	}
}

// AskAll runs a method in all the frames at once. A child frame that does not answer is left out.
func AskAll[T any](ctx context.Context, frames []*Frame, method Method[T], args any) ([]Reply[T], error) {
	q := newPoll(method, args)
	defer q.end()
	return q.replies(ctx, frames)
}

// AskWithin is AskAll for the frames that Frames returns for a path, and reports whether each of them answered.
func AskWithin[T any](ctx context.Context, page *Page, path []string, method Method[T], args any) (replies []Reply[T], complete bool, err error) {
	q := newPoll(method, args)
	defer q.end()
	// These are nearly always still shown, so they work while that is checked.
	if likely := page.likelyShown(); len(path) == 0 && len(likely) > 0 {
		q.ask(ctx, append([]*Frame{page.Main()}, likely...))
	}
	frames, err := page.Frames(ctx, path)
	if err != nil {
		return nil, false, err
	}
	replies, err = q.replies(ctx, frames)
	return replies, len(replies) == len(frames), err
}

// AskShown is AskAll for every frame that a person can see.
func AskShown[T any](ctx context.Context, page *Page, method Method[T], args any) ([]Reply[T], error) {
	replies, _, err := AskWithin(ctx, page, nil, method, args)
	return replies, err
}
