package uitest

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"bobby/backend/disk"
	"bobby/backend/history"
	"bobby/backend/wire"
)

// earlierCommands fills the history before the app starts: 250 rows, in sessions of ten.
func (o owner) earlierCommands() {
	o.t.Helper()
	store, err := history.Open(o.home.HistoryDir(), func() int { return 30 })
	must(o.t, err)
	for i := range 250 {
		session := i / 10
		row := wire.HistoryRow{
			Time: time.Now().Add(time.Duration(i-250) * time.Minute), Agent: []string{"clerk", "shopper"}[session%2],
			Site: []string{"https://books.example", "https://rail.example"}[session/2%2], SessionID: fmt.Sprint("session-", session),
			Profile: defaultProfile, Tool: "intent_fill", Purpose: "the field " + word(i), Status: wire.StatusCompleted, DurationMs: 40,
			Controls: []wire.HistoryControl{{Role: "textbox", Name: "Street address", ResolutionPath: wire.PathDeterministic}},
		}
		switch i {
		case 3:
			row.Tool, row.Purpose, row.Controls = "inspect", "", nil
		case 248:
			row.Status, row.Refused, row.Code, row.Controls = wire.StatusFailed, true, wire.MissingCapability, nil
		case 246:
			row.Tool, row.Status, row.Verdict = "intent_submit_and_verify", wire.StatusNeedsReconciliation, wire.TookEffect
		}
		must(o.t, store.Add(row))
	}
}

func (w *window) seeCommands(count int) {
	w.t.Helper()
	w.until(`document.querySelectorAll(".commands time").length === %d`, count)
}

func TestTheHistoryIsPagedFilteredSearchedAndExported(t *testing.T) {
	o := newOwner(t)
	o.earlierCommands()
	w := o.openWindow("Activity")
	w.see("Kept for 30 days", "10 commands", "Refused", "Missing capability", "Went through", word(249))
	w.click("Older")
	w.see(word(149))
	w.click("Older")
	w.seeCommands(50)

	w.fill("Search the history", "read the page")
	w.seeCommands(1)
	w.fill("Search the history", "zeppelin")
	w.see("No command matches")
	w.fill("Search the history", "STREET field")
	w.pick("Agent", "shopper")
	w.pick("Site", "rail.example")
	w.seeCommands(60)
	w.click("Export", "Choose a folder")
	w.see("Saved 60 commands")
	w.audit("history-exported")
	w.click("Done", "Only this session of shopper")
	w.seeCommands(10)
	w.click("Export", "JSON", "Choose a folder")
	w.see("Saved 10 commands")
	w.click("Done")
	w.audit("history")

	stem := filepath.Join(w.desk.folder, "bobby-history-"+time.Now().Format(time.DateOnly))
	var rows []wire.HistoryRow
	must(t, json.Unmarshal([]byte(w.read(stem+".json")), &rows))
	if lines := strings.Count(w.read(stem+".csv"), ",shopper,intent_fill,https://rail.example,"); len(rows) != 10 || lines != 60 {
		t.Errorf("the exports hold %d and %d rows", len(rows), lines)
	}

	w.click("Settings")
	w.fill("Days of history", "0")
	w.press("Enter")
	w.click("Close")
	w.see("No history is kept")
	o.checkNotOnDisk("rail.example")
}

func (o owner) screenshots() (count int) {
	o.t.Helper()
	must(o.t, disk.WalkFiles(o.home.ArtifactsDir(), func(string, fs.FileInfo) error { count++; return nil }))
	return count
}

func TestForgettingReachesSitesThatWereOnlyRead(t *testing.T) {
	o := newOwner(t)
	o.rememberedErrands()
	w, shop := o.openWindow("Activity"), startShop(t)
	for _, host := range []string{"news.localhost", "clinic.localhost"} {
		handle := o.browse("reader", strings.Replace(shop, "127.0.0.1", host, 1))
		o.agent("reader", "screenshot", `{"workflowHandle":%q}`, handle)
		o.agent("reader", "session_close", `{"workflowHandle":%q}`, handle)
	}
	w.pick("Site", "http://clinic.localhost")
	w.click("Forget http://clinic.localhost", "Forget", "Done")
	w.see("http://news.localhost")
	w.seeNo("clinic.localhost")
	o.checkNotOnDisk("clinic.localhost")
	if left := o.screenshots(); left != 1 {
		t.Errorf("%d screenshots are left, want the other site's", left)
	}

	w.click("Memory", "Forget everything", "Forget", "Done", "Activity")
	w.see("No commands yet")
	o.checkNotOnDisk("news.localhost")
	if left := o.screenshots(); left != 0 {
		t.Errorf("%d screenshots are left", left)
	}
}

func TestForgettingASiteWarnsOfItsOpenQuestionAndInventsNoButton(t *testing.T) {
	w := newOwner(t).openWindow("Activity")
	shop := startShop(t)
	handle := w.browse("shopper", shop)
	w.submitUnconfirmed("shopper", handle)
	w.see("Did this go through?", "“Place order”")
	w.click("Forget everything")
	w.see("1 submit is still unconfirmed")
	w.audit("history-forget")
	w.click("Forget", "Done")
	w.seeNo("Place order")
	w.see("Did this go through?", "a site that you have since had bobby forget")
	if text := w.text(); strings.Contains(text, "“Submit”") {
		t.Errorf("the window shows:\n%s", text)
	}
	handle = w.browse("shopper", shop)
	if again := w.agent("shopper", "click", `{"workflowHandle":%q,"target":{"role":"button","accessibleName":"Place order"}}`, handle); again.Error == nil || again.Error.Code != wire.ReconciliationRequired {
		t.Errorf("the repeat gave %+v", again)
	}
}
