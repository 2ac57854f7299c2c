// Package submits is the life of a submit, kept in the journal:
//
//	claimed → awaiting approval → clicked → judged → heard
//	                                          └─ in doubt → settled → heard
//
// Every click and key press, from every door, is claimed here first, and is
// refused while an earlier submit of its control is in flight, is in doubt, or
// took effect without its agent knowing. A submit is on disk before its click.
// An approval is used once, and never reaches the disk, so a crash means no.
// Each transition changes only its own fields, so none undoes another. A Ledger
// and a Page are safe for concurrent use; a Call and its Commands belong to one goroutine.
package submits

import (
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"sync"
	"time"

	"bobby/backend/journal"
	"bobby/backend/wire"
)

// Options configure a Ledger.
type Options struct {
	Dir string
	// Replays and ReplayBytes bound the outcomes that are replayed whole.
	Replays, ReplayBytes int
	// Changed is called when what the owner is shown may have changed.
	Changed func()
	// Settled, if set, is told of each submit in doubt that gets a verdict.
	Settled func(journal.Entry)
	Log     *slog.Logger
}

// Ledger knows every submit of a home.
type Ledger struct {
	options Options
	journal *journal.Journal
	keys    *keyTable

	// mu makes looking for a block and claiming one step.
	mu       sync.Mutex
	flights  []*flight
	requests []*request
	always   alwaysList

	closing chan struct{}
	hearing sync.WaitGroup
}

// Open reads the journal, or starts one.
func Open(options Options) (*Ledger, error) {
	opened, err := journal.Open(options.Dir)
	if err != nil {
		return nil, err
	}
	l := &Ledger{options: options, journal: opened, keys: newKeyTable(options), closing: make(chan struct{})}
	l.always.path = filepath.Join(options.Dir, alwaysName)
	if err := l.always.load(); err != nil {
		options.Log.Error("cannot read the controls that are always allowed, so the owner is asked again", "error", err)
	}
	if warning := l.Warning(); warning != "" {
		options.Log.Error(warning)
	}
	return l, nil
}

// Close takes the replies that are on their way as heard, and syncs the journal.
func (l *Ledger) Close() error {
	close(l.closing)
	l.hearing.Wait()
	return l.journal.Close()
}

// Digest is an HMAC of the parts under this home's own key.
func (l *Ledger) Digest(parts ...string) string { return l.journal.Digest(parts...) }

// Tidy drops the records that are past their time.
func (l *Ledger) Tidy() error { return l.journal.Tidy() }

// Forget leaves nothing of the sites that match but what prevents a second submit.
func (l *Ledger) Forget(match func(site string) bool) error {
	l.keys.dropOutcomes()
	return errors.Join(l.journal.Forget(match), l.always.remove(func(entry wire.AlwaysAllowed) bool { return match(entry.Site) }))
}

// Damage returns the damage found in the journal in the last day, unless it was accepted.
func (l *Ledger) Damage() (journal.Damage, bool) { return l.journal.Damage() }

// AcceptDamage records that the owner knows of the damage.
func (l *Ledger) AcceptDamage() error { return l.journal.AcceptDamage() }

// Warning says what is wrong with the journal, if anything.
func (l *Ledger) Warning() string {
	damage, damaged := l.journal.Damage()
	if !damaged {
		return ""
	}
	warning := fmt.Sprintf("the journal was found damaged at %s, and a copy is in %s", damage.At.Format(time.RFC3339), l.journal.DamagedCopy())
	if damage.Lost {
		return warning + "; the record of a submit may be lost, so for a day submits need resubmit:true, unless the owner accepts the loss with `bobby recovery settle journal`"
	}
	return warning + "; no record of a submit was lost"
}

// update changes an entry for this process, and on disk if it can.
func (l *Ledger) update(id string, change func(*journal.Entry)) {
	l.logError(l.journal.Update(id, change))
	l.options.Changed()
}

func (l *Ledger) logError(err error) {
	if err != nil {
		l.options.Log.Error("cannot write the journal", "error", err)
	}
}
