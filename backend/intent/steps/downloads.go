package steps

import (
	"context"
	"slices"
	"time"

	"bobby/backend/browser"
	"bobby/backend/wire"
)

const (
	defaultDownloadTimeout = 25 * time.Second
	// leastDownloadWait lets a small file arrive after a click that was told to look only once.
	leastDownloadWait = time.Second
)

// AwaitDownloads waits, within the command's timeoutMs, for the downloads that it
// began, and fails it unless each is whole. Waiting for a quiet network takes in earlier ones too.
func (c *Command) AwaitDownloads(ctx context.Context) error {
	timeoutMs, since, waits := c.downloadWait()
	if !waits || !c.Host.MayDownload() {
		return nil
	}
	limit := max(Milliseconds(timeoutMs, defaultDownloadTimeout)-time.Since(c.Began), leastDownloadWait)
	downloads := c.Page.AwaitDownloads(ctx, since, limit)
	var failure *wire.Failure
	if i := slices.IndexFunc(downloads, func(d browser.Download) bool { return d.Cause != "" }); i >= 0 {
		failure = wire.Fail(wire.VerificationFailed, "the download failed: %s", downloads[i].Cause).
			WithRepair("no file was saved; network_log shows the server's answer, and you may download it again")
	} else if slices.ContainsFunc(downloads, func(d browser.Download) bool { return !d.Ended }) {
		failure = wire.Fail(wire.WaitConditionTimedOut, "the download is still running, so there is no file yet").
			WithRepair("do not start it again: keep the page open, and call intent_wait_for_state for networkQuiet with a larger timeoutMs")
		failure.Retryable = false
	} else {
		return nil
	}
	if wire.CallOf(c.Input).Class() == wire.Boundary {
		failure.Unsettled = true // the server answered the click, so it may have stored something
	}
	return failure
}

// downloadWait says which downloads a command answers for, and how long it waits.
func (c *Command) downloadWait() (timeoutMs *int, since time.Time, waits bool) {
	waiting := func(wait wire.Wait) (*int, time.Time, bool) {
		if wait.Condition.Kind == wire.ConditionNetworkQuiet {
			return wait.TimeoutMs, time.Time{}, true
		}
		return wait.TimeoutMs, c.Began, true
	}
	switch in := c.Input.(type) {
	case *wire.Wait:
		return waiting(*in)
	case *wire.WaitForState:
		return waiting(in.Wait)
	case *wire.Navigate:
		timeoutMs = in.TimeoutMs
	case *wire.Click:
		timeoutMs = in.TimeoutMs
	case *wire.Follow:
		timeoutMs = followTimeout(in)
	case *wire.SubmitAndVerify:
		timeoutMs = in.ExpectedState.TimeoutMs
	case *wire.PressKey, *wire.AnswerDialog:
	default:
		return nil, c.Began, false
	}
	return timeoutMs, c.Began, true
}

func followTimeout(in *wire.Follow) *int {
	if in.ExpectedDestination.TimeoutMs != nil {
		return in.ExpectedDestination.TimeoutMs
	}
	return in.TimeoutMs
}
