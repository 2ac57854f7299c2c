package tab

import "bobby/backend/browser/driver"

// EndRemoteDownload is EndDownload for a file that must first be fetched from the browser's machine.
func (t *Tab) EndRemoteDownload(remote driver.Remote, id, path, dir string) {
	file, err := remote.Download(path)
	if err != nil {
		t.EndDownload(id, "", DownloadElsewhere+", and "+err.Error(), dir)
		return
	}
	t.EndDownload(id, file, "", dir)
}
