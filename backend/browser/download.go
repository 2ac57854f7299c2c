package browser

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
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

	id       string
	path     string // under the driver's name; empty if it failed
	dir      string
	reported bool
}

func (p *Page) downloadStarted(e driver.DownloadStarted) {
	p.state.Navigating = false
	download := Download{Name: safeFileName(e.SuggestedName), id: e.ID, dir: p.options.DownloadDir}
	p.effects.Downloads = appendBounded(p.effects.Downloads, download, maxDownloads)
}

func (p *Page) downloadEnded(e driver.DownloadEnded) {
	for i := range p.effects.Downloads {
		if download := &p.effects.Downloads[i]; download.id == e.ID {
			download.Ended, download.path = true, e.Path
		}
	}
}

// Discard deletes the file of a download that the caller may not have.
func (d Download) Discard() wire.Download {
	if d.path != "" {
		_ = os.Remove(d.path) // what is left has a random name that nobody was told
	}
	return wire.Download{Filename: d.Name, State: "denied"}
}

// Keep gives a finished download its name, and never overwrites another file.
func (d Download) Keep() wire.Download {
	report := wire.Download{Filename: d.Name, State: "inProgress"}
	if !d.Ended {
		return report
	}
	report.State = "failed"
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
