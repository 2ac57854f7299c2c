package uitest

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// display is an X server with no window manager, and the app's window on it.
type display struct {
	t      *testing.T
	x      *xgb.Conn
	window xproto.Window
}

func startDisplay(t *testing.T) *display {
	t.Helper()
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1280x840x24", "-nolisten", "tcp", "-noreset")
	ready, err := server.StdoutPipe()
	must(t, err)
	must(t, server.Start())
	t.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGTERM)
		_ = server.Wait()
	})
	number, err := bufio.NewReader(ready).ReadString('\n')
	must(t, err)
	t.Setenv("DISPLAY", ":"+strings.TrimSpace(number))
	t.Setenv("WAYLAND_DISPLAY", "")
	xgb.Logger.SetOutput(io.Discard) // it remarks on every connection without a cookie
	x, err := xgb.NewConnDisplay(os.Getenv("DISPLAY"))
	must(t, err)
	t.Cleanup(x.Close)
	return &display{t: t, x: x}
}

func (d *display) xdotool(args ...string) {
	d.t.Helper()
	if output, err := exec.Command("xdotool", args...).CombinedOutput(); err != nil {
		d.t.Fatalf("xdotool %s: %v: %s", args[0], err, output)
	}
}

// seeWindow waits until the app's window is on screen, or is not.
func (d *display) seeWindow(shown bool) {
	d.t.Helper()
	eventually(d.t, func() string {
		found, _ := exec.Command("xdotool", "search", "--onlyvisible", "--limit", "1", "--name", "^bobby$").Output()
		id, err := strconv.ParseUint(strings.TrimSpace(string(found)), 10, 32)
		if err == nil {
			d.window = xproto.Window(id)
		}
		return unless((err == nil) == shown, "the window is shown: %t", err == nil)
	})
	if shown {
		d.xdotool("windowfocus", fmt.Sprint(d.window))
	}
}

func (d *display) atom(name string) xproto.Atom {
	d.t.Helper()
	reply, err := xproto.InternAtom(d.x, false, uint16(len(name)), name).Reply()
	must(d.t, err)
	return reply.Atom
}

// closeWindow does what a window manager's close button does.
func (d *display) closeWindow() {
	d.t.Helper()
	data := xproto.ClientMessageDataUnionData32New([]uint32{uint32(d.atom("WM_DELETE_WINDOW")), 0, 0, 0, 0})
	event := xproto.ClientMessageEvent{Format: 32, Window: d.window, Type: d.atom("WM_PROTOCOLS"), Data: data}
	must(d.t, xproto.SendEventChecked(d.x, false, d.window, xproto.EventMaskNoEvent, string(event.Bytes())).Check())
}

// accent is the light theme's --accent-fill, in the server's byte order.
var accent = []byte{0xd9, 0x55, 0x3b}

// primaryButton looks down one column of the window for a primary button.
func (d *display) primaryButton(x int) (y int, found bool) {
	d.t.Helper()
	const height, bytesPerPixel = 780, 4
	column, err := xproto.GetImage(d.x, xproto.ImageFormatZPixmap, xproto.Drawable(d.window), int16(x), 0, 1, height, ^uint32(0)).Reply()
	must(d.t, err)
	at := bytes.Index(column.Data, accent)
	return at/bytesPerPixel + 12, at >= 0
}

func (d *display) clickPrimaryButton(x int) {
	d.t.Helper()
	var y int
	eventually(d.t, func() string {
		var found bool
		y, found = d.primaryButton(x)
		return unless(found, "no primary button is drawn at x = %d", x)
	})
	d.xdotool("mousemove", "--window", fmt.Sprint(d.window), strconv.Itoa(x), strconv.Itoa(y), "click", "1")
}

// seeClipboard pastes as another program would.
func (d *display) seeClipboard(want string) {
	d.t.Helper()
	root, pasted := xproto.Setup(d.x).DefaultScreen(d.x).Root, d.atom("PASTED")
	eventually(d.t, func() string {
		xproto.ConvertSelection(d.x, root, d.atom("CLIPBOARD"), d.atom("UTF8_STRING"), pasted, xproto.TimeCurrentTime)
		reply, err := xproto.GetProperty(d.x, false, root, pasted, xproto.GetPropertyTypeAny, 0, 1024).Reply()
		must(d.t, err)
		return unless(string(reply.Value) == want, "the clipboard holds %q, want %q", reply.Value, want)
	})
}
