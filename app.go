//go:build desktop || dev || bindings

package main

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"runtime"
	"sync"

	"github.com/wailsapp/wails/v2"
	"github.com/wailsapp/wails/v2/pkg/options"
	"github.com/wailsapp/wails/v2/pkg/options/assetserver"
	"github.com/wailsapp/wails/v2/pkg/options/linux"
	"github.com/wailsapp/wails/v2/pkg/options/mac"
	"github.com/wailsapp/wails/v2/pkg/options/windows"
	window "github.com/wailsapp/wails/v2/pkg/runtime"

	"bobby/backend/api/ownerapi"
	"bobby/backend/cli"
	"bobby/backend/desktop"
	"bobby/backend/desktop/tray"
)

//go:embed all:frontend/dist
var assets embed.FS

//go:embed build/appicon.png
var icon []byte

func init() {
	if desktop.GeneratingBindings {
		// The Wails CLI runs the program only to learn what is bound.
		if err := wails.Run(&options.App{Bind: []any{&App{}}}); err != nil {
			panic(err)
		}
		os.Exit(0)
	}
	cli.Window = runApp
}

// App is what the window's code can call.
type App struct {
	backend *desktop.Backend
}

// Call runs one of the window's ops; frontend/src/api/types.gen.ts holds their types.
func (a *App) Call(op string, input json.RawMessage) ownerapi.Reply {
	return a.backend.Reply(op, input)
}

// runApp shows the window and the tray until the app quits. It needs the main goroutine.
func runApp(ctx context.Context, launch cli.Launch) error {
	w := &wailsWindow{started: make(chan struct{})}
	backend, err := desktop.Open(ctx, launch.Runtime, w)
	if errors.Is(err, desktop.ErrAlreadyOpen) {
		fmt.Fprintln(os.Stderr, err)
		return nil
	}
	if err != nil {
		return err
	}
	menu := tray.Register(backend)
	go func() {
		<-backend.Done()
		running := w.context()
		menu.Remove() // needs the event loop, which Quit ends
		window.Quit(running)
	}()
	err = wails.Run(&options.App{
		Title: "bobby", Width: 1240, Height: 800, MinWidth: 940, MinHeight: 600,
		AssetServer: &assetserver.Options{Assets: assets},
		Bind:        []any{&App{backend: backend}},
		// Only text boxes get it, so that a key can be pasted with the mouse.
		EnableDefaultContextMenu: true,
		// Showing the window only once it is drawn avoids a white flash; on Linux, hiding it is a flash too.
		StartHidden: launch.Hidden || runtime.GOOS != "linux",
		OnStartup:   w.start,
		OnDomReady: func(context.Context) {
			if !launch.Hidden || !tray.Hosted() {
				w.Raise()
			}
		},
		HideWindowOnClose: runtime.GOOS == "darwin",
		OnBeforeClose:     func(context.Context) bool { return w.keepOpen(backend) },
		Linux:             &linux.Options{Icon: icon, ProgramName: "bobby", WebviewGpuPolicy: linux.WebviewGpuPolicyNever},
		Mac:               &mac.Options{},
		Windows:           &windows.Options{WebviewUserDataPath: launch.Runtime.Home.Path("app", "webview")},
	})
	return errors.Join(err, backend.Close())
}

// wailsWindow is the desktop.Window that Wails provides.
type wailsWindow struct {
	started chan struct{}
	ctx     context.Context // set before started closes

	notifying sync.Mutex
	canNotify bool
}

func (w *wailsWindow) start(ctx context.Context) {
	w.ctx = ctx
	close(w.started)
}

func (w *wailsWindow) context() context.Context {
	<-w.started
	return w.ctx
}

// keepOpen answers a request to close. The window stays until the backend has
// ended: hidden where a tray can bring it back, and otherwise saying that it quits.
func (w *wailsWindow) keepOpen(backend *desktop.Backend) bool {
	select {
	case <-backend.Done():
		return false
	default:
	}
	switch {
	case runtime.GOOS == "darwin":
		backend.Quit() // Cmd+Q; the close button is HideWindowOnClose's
	case tray.Hosted():
		window.WindowHide(w.context())
	default:
		backend.Leave()
	}
	return true
}

func (w *wailsWindow) Raise() {
	window.WindowShow(w.context())
	window.WindowUnminimise(w.context())
}

// Notify gives up quietly on a desktop with no notifications, where the tray and the window still show what waits.
func (w *wailsWindow) Notify(notification desktop.Notification) {
	go func() {
		ctx := w.context()
		w.notifying.Lock()
		defer w.notifying.Unlock()
		if !w.canNotify {
			if !tray.CanNotify() || window.InitializeNotifications(ctx) != nil {
				return
			}
			window.OnNotificationResponse(ctx, func(result window.NotificationResult) {
				if result.Response.ActionIdentifier == "DEFAULT_ACTION" {
					w.Raise()
				}
			})
			w.canNotify, _ = window.RequestNotificationAuthorization(ctx)
		}
		_ = window.SendNotification(ctx, window.NotificationOptions{ID: notification.ID, Title: notification.Title, Body: notification.Body})
	}()
}

func (w *wailsWindow) Copy(text string) error {
	return window.ClipboardSetText(w.context(), text)
}

func (w *wailsWindow) ChooseSheet() (string, error) {
	filters := []window.FileFilter{{DisplayName: "CSV files", Pattern: "*.csv;*.tsv;*.txt"}}
	return window.OpenFileDialog(w.context(), window.OpenDialogOptions{Title: "Choose a spreadsheet", Filters: filters})
}

func (w *wailsWindow) ChooseFolder(title string) (string, error) {
	return window.OpenDirectoryDialog(w.context(), window.OpenDialogOptions{Title: title, ShowHiddenFiles: true})
}
