package services

import (
	"errors"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/google/uuid"

	"bobby/backend/auth"
	"bobby/backend/config"
	"bobby/backend/disk"
	"bobby/backend/runtime/limit"
	"bobby/backend/wire"
)

// artifactsFormat is the directory of this layout: a file is named
// <id>.<digest of its principal>.<digest of its site>.<type>, and needs no index.
const artifactsFormat = "v1"

// ArtifactStore keeps screenshots for the agent that took them.
type ArtifactStore struct {
	dir    string
	digest func(parts ...string) string
	Limits limit.Limits
	mu     sync.Mutex
}

// NewArtifactStore keeps artifacts in a home. The digest hides principals and sites in file names.
func NewArtifactStore(home config.Home, digest func(...string) string, limits limit.Limits) *ArtifactStore {
	return &ArtifactStore{dir: filepath.Join(home.ArtifactsDir(), artifactsFormat), digest: digest, Limits: limits}
}

func (a *ArtifactStore) prefix(id, principal string) string {
	return id + "." + a.digest("artifact principal", principal) + "."
}

func (a *ArtifactStore) siteMark(site string) string {
	return "." + a.digest("artifact site", site) + "."
}

// Save does not sync: a screenshot is not worth waiting for the disk.
func (a *ArtifactStore) Save(principal, site, mediaType string, data []byte) (string, error) {
	if err := disk.MakeDir(a.dir); err != nil {
		return "", err
	}
	id := uuid.NewString()
	name := a.prefix(id, principal) + a.siteMark(site)[1:] + filepath.Base(mediaType)
	path := filepath.Join(a.dir, name)
	if err := os.WriteFile(path, data, disk.FileMode); err != nil {
		_ = os.Remove(path) // there may be nothing to remove
		return "", err
	}
	return id, a.Prune()
}

// newestFirst lists the artifacts.
func (a *ArtifactStore) newestFirst() ([]fs.FileInfo, error) {
	var files []fs.FileInfo
	err := disk.WalkFiles(a.dir, func(_ string, info fs.FileInfo) error {
		files = append(files, info)
		return nil
	})
	slices.SortFunc(files, func(x, y fs.FileInfo) int { return y.ModTime().Compare(x.ModTime()) })
	return files, err
}

// remove deletes the artifacts that match, asking of the newest first.
func (a *ArtifactStore) remove(match func(fs.FileInfo) bool) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	files, err := a.newestFirst()
	for _, file := range files {
		if match(file) {
			err = errors.Join(err, os.Remove(filepath.Join(a.dir, file.Name())))
		}
	}
	return err
}

// Prune deletes the artifacts that are past the limits of count, size or age.
func (a *ArtifactStore) Prune() error {
	count, bytes := 0, int64(0)
	return a.remove(func(file fs.FileInfo) bool {
		count, bytes = count+1, bytes+file.Size()
		return count > a.Limits.Artifacts || bytes > a.Limits.ArtifactBytes || time.Since(file.ModTime()) > a.Limits.FileAge
	})
}

// Artifact returns one of the principal's own artifacts.
func (rt *Services) Artifact(principal auth.Principal, id string) (mediaType string, data []byte, err error) {
	if err := principal.Require(wire.CapArtifactRead); err != nil {
		return "", nil, err
	}
	files, err := rt.Artifacts.newestFirst()
	if err != nil {
		return "", nil, wire.FailureOf(err)
	}
	prefix := rt.Artifacts.prefix(id, principal.Name)
	for _, file := range files {
		if !strings.HasPrefix(file.Name(), prefix) {
			continue
		}
		if data, err = os.ReadFile(filepath.Join(rt.Artifacts.dir, file.Name())); err == nil {
			return http.DetectContentType(data), data, nil
		}
	}
	return "", nil, wire.Fail(wire.NotFound, "there is no such artifact, or it is no longer kept").WithRepair("take the screenshot again")
}
