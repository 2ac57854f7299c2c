package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"bobby/backend/browser/driver"
	"bobby/backend/disk"
	"bobby/backend/wire"
)

// Download is a file that the page began to download.
type Download struct {
	// Name is the site's suggestion, made safe to use as a file name.
	Name  string
	Ended bool
	// Cause says why it failed, if it did.
	Cause string

	id    string
	path  string // under the driver's name; empty if it failed
	dir   string
	began time.Time
}

func (p *Page) downloadStarted(e driver.DownloadStarted) {
	p.state.Navigating = false
	download := Download{Name: safeFileName(e.SuggestedName), id: e.ID, dir: p.options.DownloadDir, began: time.Now()}
	p.effects.Downloads = appendBounded(p.effects.Downloads, download, maxDownloads)
}

func (p *Page) downloadEnded(e driver.DownloadEnded) {
	for i := range p.effects.Downloads {
		if download := &p.effects.Downloads[i]; download.id == e.ID {
			download.Ended, download.path, download.Cause = true, e.Path, e.Cause
		}
	}
}

// AwaitDownloads waits, up to the limit, for the unreported downloads that began since a time to end, and returns them.
func (p *Page) AwaitDownloads(ctx context.Context, since time.Time, limit time.Duration) []Download {
	var downloads []Download
	// Whatever cuts the wait short, they are returned as they stand.
	_, _ = p.awaitLocked(ctx, limit, func() bool {
		downloads = slices.DeleteFunc(slices.Clone(p.effects.Downloads), func(d Download) bool { return d.began.Before(since) })
		return !slices.ContainsFunc(downloads, func(d Download) bool { return !d.Ended })
	})
	return downloads
}

// TakeDownloads returns each download that has ended once, and the others every time.
func (p *Page) TakeDownloads() []Download {
	p.mu.Lock()
	defer p.mu.Unlock()
	taken := slices.Clone(p.effects.Downloads)
	p.effects.Downloads = slices.DeleteFunc(p.effects.Downloads, func(d Download) bool { return d.Ended })
	return taken
}

// Report keeps a download's file, or deletes it if the caller may not have it.
func (d Download) Report(allowed bool) wire.Download {
	if allowed {
		return d.keep()
	}
	return d.discard()
}

func (d Download) discard() wire.Download {
	if d.path != "" {
		_ = os.Remove(d.path) // what is left has a random name that nobody was told
	}
	return wire.Download{Filename: d.Name, State: "denied"}
}

// keep gives a finished download its name, and never overwrites another file.
func (d Download) keep() wire.Download {
	report := wire.Download{Filename: d.Name, State: "inProgress"}
	if !d.Ended {
		return report
	}
	report.State, report.Cause = "failed", cmp.Or(d.Cause, "its file could not be saved in the downloads folder")
	info, err := os.Stat(d.path)
	if err != nil {
		return report
	}
	path, err := reserve(d.dir, d.Name)
	if err != nil || errors.Join(os.Chmod(d.path, 0o600), os.Rename(d.path, path)) != nil {
		return report
	}
	return wire.Download{Filename: filepath.Base(path), State: "completed", Path: path, Bytes: info.Size()}
}

// reserve creates an empty file called name, or "name (2)" and so on.
func reserve(dir, name string) (string, error) {
	if err := disk.MakeDir(dir); err != nil {
		return "", err
	}
	extension := filepath.Ext(name)
	stem := strings.TrimSuffix(name, extension)
	for copies := 2; ; copies++ {
		path := filepath.Join(dir, name)
		file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
		if err == nil {
			return path, file.Close()
		}
		if !errors.Is(err, fs.ErrExist) {
			return "", err
		}
		name = fmt.Sprintf("%s (%d)%s", stem, copies, extension)
	}
}

const maxFileNameBytes = 200

var windowsDevice = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)

// safeFileName is one visible path segment that is valid on every system.
func safeFileName(suggested string) string {
	name := suggested[strings.LastIndexAny(suggested, `/\`)+1:]
	name = strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) || strings.ContainsRune(`<>:"|?*`, r) {
			return '_'
		}
		return r
	}, name)
	// The end is kept, since it holds the extension.
	name = strings.ToValidUTF8(name[max(0, len(name)-maxFileNameBytes):], "")
	name = strings.Trim(name, ". ")
	if name == "" {
		return "download"
	}
	if windowsDevice.MatchString(name) {
		return "_" + name
	}
	return name
}
