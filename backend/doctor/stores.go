package doctor

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"bobby/backend/profile"
	"bobby/backend/wire"
)

// maxProblems bounds a check's message; the diagnosis holds them all.
const maxProblems = 5

var lockStates = map[string]string{
	wire.LockFree:    "lock free",
	wire.LockRuntime: "lock held by the runtime",
	wire.LockForeign: "lock held by another program",
}

// checkStores covers every store on disk, and managed Chromium's even before it exists.
func checkStores(s Subject) ([]wire.StoreHealth, []wire.Check) {
	stores := []wire.StoreHealth{}
	if s.Memory == nil {
		return stores, nil
	}
	var checks []wire.Check
	profiles := append(s.Memory.Profiles(), profile.Managed)
	slices.Sort(profiles)
	for _, name := range slices.Compact(profiles) {
		store, err := s.Memory.Store(name)
		if err != nil {
			continue
		}
		health, err := store.Health()
		if health.Lock == wire.LockRuntime && !s.Status.Running {
			health.Lock = wire.LockFree // only this examination holds it
		}
		stores, checks = append(stores, health), append(checks, checkStore(health, err))
	}
	return stores, checks
}

func checkStore(health wire.StoreHealth, unusable error) wire.Check {
	f := finding{"context-store", "Memory"}
	if health.Profile != profile.Managed {
		f = finding{"context-store:" + health.Profile, "Memory of " + health.Profile}
	}
	facts := fmt.Sprintf("%s: %s, %s, %s", health.Path, count(health.Sites, "site"), humanize.IBytes(uint64(health.Bytes)), lockStates[health.Lock])
	switch {
	case health.Lock == wire.LockForeign:
		return f.problem(wire.SeverityFail, facts, "end the program that holds its LOCK file; until then agents use live context only")
	case strings.Contains(fmt.Sprint(unusable, health.Problems), "the disk is full"):
		return f.problem(wire.SeverityFail, health.Path+": the disk is too full to remember more", repairFullDisk)
	case unusable != nil:
		return f.problem(wire.SeverityFail, wire.FailureOf(unusable).Message,
			"mend that, or start afresh with `bobby context forget --all --profile "+health.Profile+"`; until then agents use live context only")
	case len(health.Problems) > 0:
		shown := health.Problems[:min(len(health.Problems), maxProblems)]
		return f.problem(wire.SeverityWarn, facts+"; "+strings.Join(shown, "; "),
			"delete a damaged copy that you do not need; for a skipped site, raise [context.limits] or run `bobby context forget SITE --profile "+health.Profile+"`")
	default:
		return f.ok("%s", facts)
	}
}
