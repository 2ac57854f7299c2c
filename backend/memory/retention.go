package memory

import "bobby/backend/memory/sitedb"

// maxTTLDays keeps the cutoff within four-digit years.
const maxTTLDays = 365_000

// cutoff is the earliest day that a record may have.
func (s *Store) cutoff() day {
	days := min(s.memory.options.Settings().TTLDays, maxTTLDays)
	return dayOf(s.memory.options.now().UTC().AddDate(0, 0, -days))
}

// expire erases, to the byte, whatever has had no verified success since the
// cutoff. Sites that are skipped stay as they are.
func (s *Store) expire() error {
	cutoff := s.cutoff()
	if cutoff == s.expired {
		return nil
	}
	summaries, err := s.db.Summaries()
	if err != nil {
		return err
	}
	changes := map[string]*sitedb.Document{}
	for _, summary := range summaries {
		if summary.Oldest >= cutoff {
			continue
		}
		old, skip := s.load(summary.Site)
		if skip != nil {
			continue
		}
		next := old.without(func(_ *page, _ *record, t tally) bool { return t.Day < cutoff })
		if next.Challenge != nil && next.Challenge.Seen < cutoff {
			next.Challenge = nil
		}
		if changes[summary.Site], err = next.succeeding(summary); err != nil {
			return err
		}
	}
	if len(changes) > 0 {
		s.cache.clear()
		if err := s.db.Rewrite(changes); err != nil {
			return err
		}
	}
	s.expired = cutoff
	return nil
}

// upkeep applies a new day's cutoff, and closes a database that lay unused, as
// an open one keeps waking the processor.
func (s *Store) upkeep() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.cutoff() != s.expired {
		s.report(s.open())
	}
	if !s.used {
		s.report(s.closeDB())
	}
	s.used = false
}
