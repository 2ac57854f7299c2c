package uitest

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/godbus/dbus/v5"
	"github.com/godbus/dbus/v5/prop"

	"bobby/backend/wire"
)

const (
	watcherName = "org.kde.StatusNotifierWatcher"
	watcherPath = "/StatusNotifierWatcher"
	itemName    = "org.kde.StatusNotifierItem"
	menuName    = "com.canonical.dbusmenu"
)

// panel is a desktop's tray: it speaks the protocol that GNOME's and KDE's do.
type panel struct {
	t          *testing.T
	bus        *dbus.Conn
	registered chan dbus.BusObject
	item, menu dbus.BusObject
}

func startPanel(t *testing.T, bus *dbus.Conn) *panel {
	t.Helper()
	p := &panel{t: t, bus: bus, registered: make(chan dbus.BusObject, 8)}
	must(t, bus.ExportMethodTable(map[string]any{
		"RegisterStatusNotifierItem": func(sender dbus.Sender, path string) *dbus.Error {
			p.registered <- bus.Object(string(sender), dbus.ObjectPath(path))
			return nil
		},
	}, watcherPath, watcherName))
	_, err := prop.Export(bus, watcherPath, prop.Map{watcherName: {"IsStatusNotifierHostRegistered": {Value: true}}})
	must(t, err)
	_, err = bus.RequestName(watcherName, dbus.NameFlagDoNotQueue)
	must(t, err)
	return p
}

// adopt waits for an app to put its icon in the tray.
func (p *panel) adopt() {
	p.t.Helper()
	select {
	case p.item = <-p.registered:
	case <-time.After(patience):
		p.t.Fatal("no icon came to the tray")
	}
	var path dbus.ObjectPath
	must(p.t, p.item.StoreProperty(itemName+".Menu", &path))
	p.menu = p.bus.Object(p.item.Destination(), path)
}

type menuEntry struct {
	ID         int32
	Properties map[string]dbus.Variant
	Children   []dbus.Variant
}

// entry waits for a menu entry that is as wanted.
func (p *panel) entry(label string, wanted func(menuEntry) bool) (found menuEntry) {
	p.t.Helper()
	eventually(p.t, func() string {
		var revision uint32
		var root menuEntry
		err := p.menu.Call(menuName+".GetLayout", 0, int32(0), int32(-1), []string{}).Store(&revision, &root)
		for _, child := range root.Children {
			found = menuEntry{}
			if child.Store(&found) == nil && found.Properties["label"].Value() == label && wanted(found) {
				return ""
			}
		}
		return unless(false, "%q is not as wanted in the menu %v (%v)", label, root.Children, err)
	})
	return found
}

func (p *panel) click(label string) {
	p.t.Helper()
	entry := p.entry(label, func(e menuEntry) bool { return e.Properties["enabled"].Value() != false })
	must(p.t, p.menu.Call(menuName+".Event", dbus.FlagNoReplyExpected, entry.ID, "clicked", dbus.MakeVariant(""), uint32(0)).Err)
}

func (p *panel) seeChecked(label string, checked bool) {
	p.t.Helper()
	p.entry(label, func(e menuEntry) bool { return (e.Properties["toggle-state"].Value() == int32(1)) == checked })
}

func (p *panel) seeState(summary string, state wire.State) {
	p.t.Helper()
	p.entry(summary, func(menuEntry) bool { return true })
	want, err := os.ReadFile(filepath.Join("..", "tray", "icons", string(state)+".png"))
	must(p.t, err)
	eventually(p.t, func() string {
		var path string
		must(p.t, p.item.StoreProperty(itemName+".IconName", &path))
		shown, _ := os.ReadFile(path)
		return unless(bytes.Equal(shown, want), "the icon is not that of %s", state)
	})
}
