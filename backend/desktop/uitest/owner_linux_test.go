package uitest

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/godbus/dbus/v5"
	"github.com/jezek/xgb/xproto"

	"bobby/backend/disk"
	"bobby/backend/secret/secrettest"
	"bobby/backend/wire"
)

// startNotifier is a desktop's notification service. It passes on each title and body.
func startNotifier(t *testing.T, bus *dbus.Conn) <-chan string {
	t.Helper()
	const name = "org.freedesktop.Notifications"
	shown := make(chan string, 16)
	notify := func(_ string, _ uint32, _, title, body string, _ []string, _ map[string]dbus.Variant, _ int32) (uint32, *dbus.Error) {
		shown <- title + ": " + body
		return 1, nil
	}
	must(t, bus.ExportMethodTable(map[string]any{"Notify": notify}, "/org/freedesktop/Notifications", name))
	_, err := bus.RequestName(name, dbus.NameFlagDoNotQueue)
	must(t, err)
	return shown
}

func (d *display) picture() *image.RGBA {
	d.t.Helper()
	size, err := xproto.GetGeometry(d.x, xproto.Drawable(d.window)).Reply()
	must(d.t, err)
	raw, err := xproto.GetImage(d.x, xproto.ImageFormatZPixmap, xproto.Drawable(d.window), 0, 0, size.Width, size.Height, ^uint32(0)).Reply()
	must(d.t, err)
	picture := image.NewRGBA(image.Rect(0, 0, int(size.Width), int(size.Height)))
	for i := 0; i < len(picture.Pix); i += 4 {
		copy(picture.Pix[i:], []byte{raw.Data[i+2], raw.Data[i+1], raw.Data[i], 0xff})
	}
	return picture
}

// look returns a point in the first patch of a colour and width to the right of the sidebar. With -shots it keeps what it saw.
func (d *display) look(colour color.RGBA, width int, name string) (at image.Point, found bool) {
	d.t.Helper()
	const sidebar = 230
	picture, stripe := d.picture(), bytes.Repeat([]byte{colour.R, colour.G, colour.B, 0xff}, width)
	if *shots != "" {
		var encoded bytes.Buffer
		must(d.t, png.Encode(&encoded, picture))
		must(d.t, disk.WriteFile(filepath.Join(*shots, "real-"+name+".png"), encoded.Bytes()))
	}
	row := func(y int) []byte { return picture.Pix[y*picture.Stride+4*sidebar : (y+1)*picture.Stride] }
	for y := range picture.Rect.Dy() - 4 {
		if x := bytes.Index(row(y), stripe); x >= 0 && bytes.Contains(row(y+4), stripe) {
			return image.Pt(sidebar+x/4+width/2, y+8), true
		}
	}
	return at, false
}

// findButton waits for a button of a colour. One under the pointer has another.
func (d *display) findButton(colour color.RGBA, name string) (at image.Point) {
	d.t.Helper()
	d.xdotool("mousemove", "0", "0")
	eventually(d.t, func() string {
		var found bool
		at, found = d.look(colour, 24, name)
		return unless(found, "no button is drawn for %s", name)
	})
	return at
}

func (d *display) click(at image.Point) {
	d.t.Helper()
	d.xdotool("mousemove", "--window", fmt.Sprint(d.window), strconv.Itoa(at.X), strconv.Itoa(at.Y), "click", "1")
}

var (
	primaryFill = color.RGBA{R: accent[2], G: accent[1], B: accent[0]}
	dangerFill  = color.RGBA{R: 0xc7, G: 0x2c, B: 0x2c}
	bankGreen   = color.RGBA{R: 0x14, G: 0x53, B: 0x4a}
)

func TestTakeOverAndApprovalInTheRealWindow(t *testing.T) {
	const pin = "canary9921"
	o, b := newOwner(t), startBank(t)
	o.writeConfig(o.read(o.home.ConfigFile()) + "\n[owner]\napprove_sites = [\"bank.localhost\"]\n")
	bus := secrettest.Start(t).Bus
	screen, tray, notifications := startDisplay(t), startPanel(t, bus), startNotifier(t, bus)
	app := launch(t)
	tray.adopt()
	screen.seeWindow(true)
	tray.seeState("Ready for agents", wire.StateIdle)
	notified := func(want string) {
		t.Helper()
		tray.seeState("Needs attention", wire.StateAttention)
		eventually(t, func() string { return unless(len(notifications) > 0, "no notification came") })
		if got := <-notifications; !strings.Contains(got, want) || !strings.Contains(got, "bank.localhost") {
			t.Errorf("the notification says %q", got)
		}
	}
	kindWaits := func(kind wire.AttentionKind) bool {
		waiting := ask(o, wire.OpActivity, wire.ActivityQuery{}).Attention
		return len(waiting) > 0 && waiting[0].Kind == kind
	}
	pressUntilGone := func(kind wire.AttentionKind) {
		t.Helper()
		at := screen.findButton(primaryFill, string(kind))
		// A new button ignores clicks for a moment, and the second of a double click always.
		eventually(t, func() string {
			screen.click(at)
			screen.xdotool("sleep", "0.6")
			return unless(!kindWaits(kind), "%s still waits", kind)
		})
	}

	handle := o.browse("assistant", b.url)
	helped := o.agentLater("owner_help", `{"workflowHandle":%q,"message":"Please type your PIN","timeoutMs":120000}`, handle)
	notified("assistant asks for your help")
	eventually(t, func() string {
		screen.xdotool("key", "ctrl+2")
		_, found := screen.look(bankGreen, 200, "activity")
		return unless(found, "Activity does not show the session")
	})
	pressUntilGone(wire.AttentionHelp)
	var header image.Point
	eventually(t, func() string {
		var found bool
		header, found = screen.look(bankGreen, 600, "take-over")
		return unless(found, "the bank's page is not shown")
	})
	screen.click(header.Add(image.Pt(0, 180)))
	screen.xdotool("type", "Ada\t\t\t"+pin)
	screen.xdotool("key", "F6", "Return")
	helped(wire.StatusCompleted)

	sent := o.agentLater("intent_submit_and_verify", sendTransfer, handle)
	notified("assistant needs your approval")
	id := ask(o, wire.OpApprovalList, wire.None{}).Waiting[0].ID
	for _, args := range [][]string{{"approval", "allow", id}, {"recovery", "settle", id, "--verdict", "tookEffect"}} {
		if output, err := exec.Command(bobby, args...).CombinedOutput(); err == nil {
			t.Errorf("with no terminal, bobby %v succeeded: %s", args, output)
		}
	}
	eventually(t, func() string {
		outline := bytes.Repeat([]byte{0xf5, 0x9e, 0x0b, 0xff}, 100)
		return unless(bytes.Contains(screen.picture().Pix, outline), "the card shows no outlined control")
	})
	b.see(t)
	pressUntilGone(wire.AttentionApproval)
	sent(wire.StatusCompleted)
	b.see(t, "Ada "+pin)
	tray.click("Quit")
	app.seeCleanExit()
	o.checkNotOnDisk(pin)
}
