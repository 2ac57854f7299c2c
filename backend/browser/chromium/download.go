package chromium

import (
	"fmt"
	"path/filepath"

	"github.com/go-rod/rod/lib/proto"

	"bobby/backend/browser/driver"
	"bobby/backend/browser/internal/tab"
)

func (b *browser) downloadBehavior(id proto.BrowserBrowserContextID) proto.BrowserSetDownloadBehavior {
	behavior := proto.BrowserSetDownloadBehaviorBehaviorAllowAndName
	if b.staging == "" {
		// An attached browser also downloads for its person, so its settings stand.
		behavior = proto.BrowserSetDownloadBehaviorBehaviorDefault
	}
	return proto.BrowserSetDownloadBehavior{Behavior: behavior, BrowserContextID: id, DownloadPath: b.staging, EventsEnabled: true}
}

func (b *browser) onDownloadBegan(e *proto.BrowserDownloadWillBegin) {
	for _, p := range b.pages {
		if p.frames[driver.FrameID(e.FrameID)] == nil {
			continue
		}
		// A tab opened only for a download closes at once.
		if p.opener != nil {
			p = p.opener
		}
		b.downloads[e.GUID] = p
		p.Emit(driver.DownloadStarted{ID: e.GUID, SuggestedName: e.SuggestedFilename})
		return
	}
}

type downloadProgressEvent struct {
	GUID     string  `json:"guid"`
	State    string  `json:"state"`
	FilePath string  `json:"filePath"`
	Total    float64 `json:"totalBytes"`
}

func (b *browser) onDownloadProgress(e *downloadProgressEvent) {
	p := b.downloads[e.GUID]
	if p == nil || e.State == "inProgress" {
		return
	}
	delete(b.downloads, e.GUID)
	if remote := b.options.Remote; remote != nil && e.State == "completed" {
		go p.EndRemoteDownload(remote, e.GUID, e.FilePath, p.context.options.DownloadDir)
		return
	}
	file, cause := "", tab.DownloadCut
	if e.State == "completed" {
		cause = tab.DownloadElsewhere
	} else if e.Total > 0 {
		cause = fmt.Sprintf("the server cut the connection before all %.0f bytes had come", e.Total)
	}
	if e.State == "completed" && b.staging != "" {
		file = filepath.Join(b.staging, filepath.Base(e.GUID))
	} else if e.State == "completed" && b.options.AttachedHere() {
		file = e.FilePath
	}
	go p.EndDownload(e.GUID, file, cause, p.context.options.DownloadDir)
}
