// Package doctor examines an installation, and says how to mend each problem.
//
// A failure is something that stops agents from working, and a warning is
// something they can work around. A fix never loses anything.
package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"slices"
	"strconv"

	"bobby/backend/config"
	"bobby/backend/disk"
	"bobby/backend/memory"
	"bobby/backend/profile"
	"bobby/backend/secret"
	"bobby/backend/vision/assist"
	"bobby/backend/wire"
)

// Subject is an installation as its runtime, or the lack of one, sees it.
type Subject struct {
	Home       config.Home
	ConfigFile string
	Status     wire.RuntimeStatus
	// Memory and Profiles are nil when the runtime cannot start; Fault says why.
	Memory   *memory.Memory
	Profiles *profile.Pool
	Fault    error
	// JournalWarning is what is wrong with the journal, if anything.
	JournalWarning string

	// free stands in for disk.Free in tests.
	free func(path string) (uint64, error)
}

const repairFullDisk = "free some space on that disk; nothing that bobby keeps is damaged"

func (s Subject) diskIsFull() bool {
	const leastFree = 1 << 20
	measure := s.free
	if measure == nil {
		measure = disk.Free
	}
	free, err := measure(string(s.Home))
	return err == nil && free < leastFree
}

// Examine runs every check.
func Examine(ctx context.Context, s Subject, request wire.Doctor) wire.Diagnosis {
	settings, configCheck := checkConfig(s.ConfigFile)
	if s.Profiles == nil {
		s.Profiles = profile.NewPool(s.Home, func() config.Browser { return settings.Browser })
		defer s.Profiles.Close(ctx)
	}
	stores, storeChecks := checkStores(s)
	return wire.Diagnosis{Stores: stores, Checks: slices.Concat(
		[]wire.Check{configCheck, checkHome(s.Home, request.Fix), checkRuntime(s), checkPort(s.Status, settings.Server.Port)},
		checkBrowsers(ctx, s.Profiles, request),
		storeChecks,
		checkJournal(s),
		[]wire.Check{checkKeyring(ctx, s.Home)},
		assist.Checks(ctx, settings),
	)}
}

// checkBrowsers puts a browser's failure to start in the place of its being found.
func checkBrowsers(ctx context.Context, profiles *profile.Pool, request wire.Doctor) []wire.Check {
	checks := profiles.Checks()
	if request.StartBrowsers {
		for _, failure := range profiles.StartChecks(ctx) {
			checks[slices.IndexFunc(checks, func(c wire.Check) bool { return c.ID == failure.ID })] = failure
		}
	}
	return checks
}

// finding builds the checks of one subject.
type finding struct{ id, title string }

func (f finding) ok(format string, args ...any) wire.Check {
	return wire.Check{ID: f.id, Title: f.title, Severity: wire.SeverityOK, Message: fmt.Sprintf(format, args...)}
}

func (f finding) problem(severity wire.Severity, message, repair string) wire.Check {
	return wire.Check{ID: f.id, Title: f.title, Severity: severity, Message: message, Repair: repair}
}

// checkConfig returns the defaults for a broken file, so that the other checks can run.
func checkConfig(path string) (config.Config, wire.Check) {
	f := finding{"config", "Configuration"}
	settings, err := config.Load(path)
	if err != nil {
		return config.Default(), f.problem(wire.SeverityFail, err.Error(), "mend that line, or remove it to use the default")
	}
	for _, root := range settings.Browser.UploadRoots {
		if info, err := os.Stat(root); err != nil || !info.IsDir() {
			return settings, f.problem(wire.SeverityWarn, "the upload root "+root+" is not a directory", "create it, or remove it from upload_roots in "+path)
		}
	}
	if _, err := os.Stat(path); err != nil {
		return settings, f.ok("the defaults apply; there is no %s", path)
	}
	return settings, f.ok("%s", path)
}

func checkRuntime(s Subject) wire.Check {
	f := finding{"runtime", "Runtime"}
	_, misconfigured := errors.AsType[*config.Error](s.Fault)
	switch {
	case misconfigured:
		return f.problem(wire.SeverityWarn, "it cannot start with this configuration", "mend the configuration first")
	case s.Fault != nil:
		return f.problem(wire.SeverityFail, "it cannot start: "+s.Fault.Error(), "mend that, then run `bobby doctor` again")
	case !s.Status.Running:
		return f.ok("not running; the app, `bobby serve` or the first agent starts it")
	case !s.Status.Serving:
		return f.problem(wire.SeverityWarn, "paused by its owner, so agents are refused", "switch Serve on in the window or the tray")
	default:
		return f.ok("running as process %d, with %s", s.Status.PID, count(s.Status.Sessions, "session"))
	}
}

func checkPort(status wire.RuntimeStatus, port int) wire.Check {
	f := finding{"port", "Port"}
	const repair = "stop the program that holds it, or set another port under [server]; agents on stdio work without it"
	switch {
	case status.URL != "":
		return f.ok("listening on %s", status.URL)
	case status.Running && status.Serving:
		return f.problem(wire.SeverityWarn, cmp.Or(status.NoURL, "it is not open"), repair)
	case port == 0:
		return f.ok("a free one is picked at each start")
	}
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return f.problem(wire.SeverityWarn, fmt.Sprintf("port %d cannot be used: %v", port, errors.Unwrap(err)), repair)
	}
	listener.Close()
	return f.ok("port %d is free", port)
}

func checkJournal(s Subject) []wire.Check {
	f := finding{"journal", "Journal"}
	switch {
	case s.diskIsFull():
		return []wire.Check{f.problem(wire.SeverityFail, "the disk that holds "+string(s.Home)+" is full, so no submit can be recorded or made", repairFullDisk)}
	case s.Fault != nil:
		return nil
	case s.JournalWarning != "":
		return []wire.Check{f.problem(wire.SeverityWarn, s.JournalWarning, "check the latest submits at their sites, then accept the loss on the window's Activity screen")}
	default:
		return []wire.Check{f.ok("%s", s.Home.JournalDir())}
	}
}

func checkKeyring(ctx context.Context, home config.Home) wire.Check {
	f := finding{"keyring", "Keyring"}
	stored, err := secret.NewVault(home).List()
	if err == nil {
		if err = secret.Available(ctx); err != nil && len(stored) == 0 {
			return f.ok("there is none in this session, and no stored secret needs one")
		}
	}
	if failure := wire.FailureOf(err); failure != nil {
		return f.problem(wire.SeverityWarn, failure.Message, failure.Repair)
	}
	return f.ok("available, with %s", count(len(stored), "secret"))
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
