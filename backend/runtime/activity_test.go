package runtime

import (
	"bytes"
	"context"
	"io/fs"
	"log/slog"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"bobby/backend/browser"
	"bobby/backend/config"
	"bobby/backend/disk"
	"bobby/backend/runtime/limit"
	"bobby/backend/runtime/services"
	"bobby/backend/runtime/shoptest"
	"bobby/backend/wire"
)

func (a *agent) events(args ...obj) wire.Events {
	a.t.Helper()
	return sole[wire.Events](a.t, a.must("events_read", args...))
}

func TestEventsKeepFullEvidenceAndNoTypedValue(t *testing.T) {
	a := newAgent(t)
	a.order()
	a.call("intent_locate", obj{"purpose": "the row of Ada Lovelace", "timeoutMs": 0})
	field := setText("enter Ada Lovelace as the name", "Ada Lovelace")
	field["name"] = "Name"
	form := a.must("intent_complete_form", obj{"purpose": "order for ada-lovelace", "fields": []obj{field}})
	a.call("wait_for", obj{"condition": obj{"kind": "url", "matcher": obj{"kind": "contains", "value": "Ada%20Lovelace"}}, "timeoutMs": 0})
	sole[wire.FilledFields](t, form)

	for _, when := range []string{"open", "closed"} {
		events := a.events().Events
		if text := asJSON(events); strings.Contains(strings.ToLower(text), "lovelace") {
			t.Errorf("with the session %s, the events hold the value: %s", when, text)
		}
		i := slices.IndexFunc(events, func(e wire.Event) bool { return e.CommandID == form.CommandID })
		if i < 0 || events[i].Purpose != "order for [redacted]" || len(wire.EvidenceOf[wire.Resolution](events[i].Evidence)) != 1 {
			t.Errorf("the form's event is not among %s", asJSON(events))
		}
		a.rt.EndSessionsOf(a.Principal.Name)
	}
}

func TestACursorPastRetentionGetsAGap(t *testing.T) {
	limits := limit.Default
	limits.Events = 3
	log := services.NewEventLog(limits)
	add := func() { log.Add(services.LoggedEvent{Event: wire.Event{Principal: "local"}}) }
	add()
	add()
	first := log.Read("local", 0, 1)
	if rest := log.Read("local", first.Cursor, 10); first.Gap || rest.Gap || len(first.Events) != 1 || len(rest.Events) != 1 {
		t.Fatalf("two events were read as %+v and %+v", first, rest)
	}
	for range 3 {
		add()
	}
	for name, after := range map[string]uint64{"dropped": first.Cursor, "from before a restart": 7, "from the future": log.Cursor + 1} {
		page := log.Read("local", after, 10)
		if next := log.Read("local", page.Cursor, 10); !page.Gap || len(page.Events) != 3 || next.Gap || len(next.Events) != 0 {
			t.Errorf("a cursor %s gives %+v, then %+v", name, page, next)
		}
	}
}

func TestASessionEndedDuringASubmitLeavesItUnsettled(t *testing.T) {
	a := newAgent(t)
	order := a.order()
	defer order.Hold()()
	outcome := a.later(t.Context(), submitTool, placeOrder)
	<-order.Placed
	id := a.started.SessionID
	if live := a.rt.LiveSessions(); !slices.ContainsFunc(live, func(s wire.LiveSession) bool { return s.ID == id && s.Running == submitTool }) {
		t.Errorf("the sessions are %+v", live)
	}
	if picture, err := a.rt.ForemostPage(id).Screenshot(t.Context(), browser.Shot{}); err != nil || picture.Width == 0 {
		t.Errorf("the picture of a page that is busy: %v", err)
	}
	a.rt.StopSession(id)
	wantStatus(t, outcome(), wire.StatusNeedsReconciliation)
}

func TestAPauseOutlivesARestart(t *testing.T) {
	home := config.Home(t.TempDir())
	rt := ownRuntime(t, home, limit.Default)
	must(t, rt.SetSwitches(wire.SwitchChange{Serve: new(false)}))
	must(t, rt.Close(context.Background()))

	a := agentOf(t, ownRuntime(t, home, limit.Default), "local")
	if failure := a.refused(wire.PolicyDenied, "workflow_start").Error; !strings.Contains(failure.Message, "paused") || !a.rt.Switches().Vision {
		t.Errorf("%v, with switches %+v", failure, a.rt.Switches())
	}
	must(t, a.rt.SetSwitches(wire.SwitchChange{Serve: new(true)}))
	a.must("runtime_info")
}

func TestForgetReachesEventsLogsArtifactsAndTheJournal(t *testing.T) {
	a, shop := newAgent(t), shoptest.Start(t)
	const host = "forgotten.localhost"
	a.start(shop.URL("/order/kept"))
	kept := sole[wire.Picture](t, a.must("screenshot"))
	a.start(shop.URLAt(host, "/order/1"))
	picture := sole[wire.Picture](t, a.must("screenshot"))
	a.must(submitTool, placeOrder, withKey)
	a.rt.Log().Warn("a site is unreadable", "site", "http://"+host)

	must(t, a.rt.ForgetSites([]string{"http://" + host}))
	replay := a.must(submitTool, placeOrder, withKey)
	wantPosts(t, shop.Order("1"), 1)
	if text := asJSON(a.events()) + asJSON(replay); strings.Contains(text, host) || !strings.Contains(text, "127.0.0.1") {
		t.Errorf("want only the other site in %s", text)
	}
	for _, dir := range []string{a.rt.Home().JournalDir(), a.rt.Home().LogsDir()} {
		must(t, disk.WalkFiles(dir, func(path string, _ fs.FileInfo) error {
			data, err := os.ReadFile(path)
			if bytes.Contains(data, []byte(host)) {
				t.Errorf("%s names the site", path)
			}
			return err
		}))
	}
	_, _, gone := a.rt.Artifact(a.Principal, picture.ArtifactID)
	if _, _, err := a.rt.Artifact(a.Principal, kept.ArtifactID); err != nil || gone == nil {
		t.Errorf("the site's screenshot: %v; the other's: %v", gone, err)
	}
}

func TestArtifactsAndLogsAreBounded(t *testing.T) {
	limits := limit.Default
	limits.ArtifactBytes, limits.LogBytes = 250, 500
	rt := ownRuntime(t, config.Home(t.TempDir()), limits)
	for range 20 {
		_, err := rt.Artifacts.Save("local", "", "image/png", make([]byte, 100))
		must(t, err)
		rt.Log().Info("a line", slog.String("padding", strings.Repeat("x", 100)))
	}
	size := func(dir string) (total int64) {
		must(t, disk.WalkFiles(dir, func(_ string, info fs.FileInfo) error { total += info.Size(); return nil }))
		return total
	}
	if artifacts, logs := size(rt.Home().ArtifactsDir()), size(rt.Home().LogsDir()); artifacts != 200 || logs == 0 || logs > 1000 {
		t.Errorf("%d bytes of artifacts and %d of logs", artifacts, logs)
	}

	aged := services.NewArtifactStore(rt.Home(), rt.Submits().Digest, limit.Default)
	aged.Limits.FileAge = 0
	must(t, aged.Prune())
	must(t, rt.LogFile.RemoveBefore(time.Now().Add(time.Second)))
	if left := size(rt.Home().ArtifactsDir()) + size(rt.Home().LogsDir()); left != 0 {
		t.Errorf("%d bytes are left past their age", left)
	}
}
