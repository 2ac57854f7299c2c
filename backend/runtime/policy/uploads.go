package policy

import (
	"os"
	"path/filepath"
	"slices"

	"bobby/backend/config"
	"bobby/backend/wire"
)

// UploadPath returns the real path of a file that may be uploaded. A relative
// path is in the home's uploads. Whether a file outside the roots exists is not told.
func UploadPath(home config.Home, roots []string, path string) (string, error) {
	if path = config.ExpandTilde(path); !filepath.IsAbs(path) {
		path = filepath.Join(home.UploadsDir(), path)
	}
	path = RealPath(path)
	inside := func(dir string) bool {
		rest, err := filepath.Rel(RealPath(dir), path)
		return err == nil && filepath.IsLocal(rest)
	}
	// A root such as "~" holds bobby's own tokens and cookies too.
	private := inside(string(home)) && !slices.ContainsFunc(roots, func(root string) bool {
		rest, err := filepath.Rel(RealPath(string(home)), RealPath(root))
		return err == nil && rest != "." && filepath.IsLocal(rest) && inside(root)
	})
	if !inside(home.UploadsDir()) && (private || !slices.ContainsFunc(roots, inside)) {
		return "", wire.Fail(wire.PolicyDenied, "a file to upload is outside the owner's upload roots").
			WithRepair("put it in %s, or ask the owner to add its folder to upload_roots", home.UploadsDir())
	}
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return "", wire.Invalid("paths", "names a file that does not exist, or is not a regular file")
	}
	return path, nil
}

// RealPath follows the symbolic links in as much of a path as exists.
func RealPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	path = filepath.Clean(path)
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(RealPath(parent), filepath.Base(path))
	}
	return path
}
