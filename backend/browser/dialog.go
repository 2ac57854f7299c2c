package browser

import (
	"context"

	"bobby/backend/browser/driver"
	"bobby/backend/wire"
)

const maxDialogs = 8

type dialogState struct {
	open *wire.Dialog
	// answering means that the open dialog's answer is on its way, so it blocks nothing for long.
	answering bool
	armed     *wire.AnswerDialog
	blocked   map[*context.CancelCauseFunc]bool
}

// failure is what a call gets while a dialog waits for an answer, else nil.
func (d *dialogState) failure() error {
	if d.open == nil || d.answering {
		return nil
	}
	return wire.Fail(wire.DialogOpen, "the page is showing a dialog (%s)", d.open.Type).
		WithRepair(`answer it with dialog {"action":"accept"} or {"action":"dismiss"}`)
}

// interruptOnDialog fails if a dialog is open, and else cancels the call when one opens.
func (p *Page) interruptOnDialog(cancel context.CancelCauseFunc) (release func(), err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if err := p.dialog.failure(); err != nil {
		return nil, err
	}
	if p.dialog.blocked == nil {
		p.dialog.blocked = map[*context.CancelCauseFunc]bool{}
	}
	p.dialog.blocked[&cancel] = true
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.dialog.blocked, &cancel)
	}, nil
}

func (p *Page) dialogOpened(e driver.DialogOpened) {
	d := &p.dialog
	answer := d.armed
	if p.fence.dismisses(e.Type) {
		answer = &wire.AnswerDialog{Action: wire.DialogDismiss}
	}
	d.open, d.armed, d.answering = &wire.Dialog{Type: e.Type, Message: e.Message, State: "open"}, nil, answer != nil
	if answer == nil {
		for cancel := range d.blocked {
			(*cancel)(d.failure())
		}
		return
	}
	go func() {
		ctx, cancel := context.WithTimeout(context.Background(), answerLimit)
		defer cancel()
		// If this fails the dialog stays open, and the next call says so.
		_ = p.answer(ctx, *answer)
	}()
}

func (p *Page) dialogClosed(accepted bool) {
	dialog := p.dialog.open
	if dialog == nil {
		return
	}
	p.dialog.open, p.dialog.answering = nil, false
	p.state.Generation++
	dialog.State = "dismissed"
	if accepted {
		dialog.State = "accepted"
	} else if dialog.Type == "beforeunload" {
		p.state.Navigating = false
	}
	p.effects.Dialogs = appendBounded(p.effects.Dialogs, *dialog, maxDialogs)
}

// AnswerDialog answers the open dialog. With none open it arms the answer for
// the next one alone, and reports that.
func (p *Page) AnswerDialog(ctx context.Context, answer wire.AnswerDialog) (armed bool, err error) {
	p.mu.Lock()
	armed = p.dialog.failure() == nil
	open := p.dialog.open
	if armed {
		p.dialog.armed = &answer
	} else {
		p.dialog.answering = true
	}
	p.mu.Unlock()
	if armed {
		return true, nil
	}
	if err := p.answer(ctx, answer); err != nil {
		return false, err
	}
	_, err = p.awaitLocked(ctx, answerLimit, func() bool { return p.dialog.open != open })
	if wire.HasCode(err, wire.DialogOpen) {
		err = nil // the page went on to another dialog, which Effects reports
	}
	return false, err
}

func (p *Page) answer(ctx context.Context, answer wire.AnswerDialog) error {
	err := p.driver.AnswerDialog(ctx, answer.Action == wire.DialogAccept, answer.Text)
	if err != nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.dialog.answering = false
		p.wake()
	}
	return explain(err)
}
