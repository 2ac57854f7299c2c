package doctor

import (
	"errors"
	"strings"
	"testing"

	"bobby/backend/wire"
)

func TestAFullDiskFailsTheJournalAndAdvisesNoForgetting(t *testing.T) {
	full := errors.New("the disk is full: 48 MiB must be free")
	for _, check := range []wire.Check{
		checkJournal(Subject{free: func(string) (uint64, error) { return 4096, nil }})[0],
		checkStore(wire.StoreHealth{}, full),
		checkStore(wire.StoreHealth{Problems: []string{"a.test was not saved: " + full.Error()}}, nil),
	} {
		if check.Severity != wire.SeverityFail || !strings.Contains(check.Repair, "free some space") || strings.Contains(check.Repair, "forget") {
			t.Errorf("got %+v", check)
		}
	}
}
