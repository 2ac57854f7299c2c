package doctor

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"bobby/backend/config"
	"bobby/backend/wire"
)

// othersBits are the permissions of anyone but the owner.
const othersBits fs.FileMode = 0o077

func checkHome(home config.Home, fix bool) wire.Check {
	f := finding{"home", "Home"}
	if err := home.Ensure(); err != nil {
		return f.problem(wire.SeverityFail, err.Error(), "check who owns it")
	}
	exposed := exposedFiles(home)
	switch {
	case len(exposed) == 0:
		return f.ok("%s", home)
	case !fix:
		return f.problem(wire.SeverityWarn, fmt.Sprintf("%s in %s would be open to other users if copied out", count(len(exposed), "file"), home),
			"run `bobby doctor --fix`")
	}
	var err error
	for path, mode := range exposed {
		err = errors.Join(err, os.Chmod(path, mode&^othersBits))
	}
	if err != nil {
		return f.problem(wire.SeverityWarn, err.Error(), "check who owns those files")
	}
	return f.ok("%s; made %s owner-only", home, count(len(exposed), "file"))
}

// exposedFiles are those of bobby's private records that are not owner-only.
// Windows has access lists instead, which they inherit.
func exposedFiles(home config.Home) map[string]fs.FileMode {
	exposed := map[string]fs.FileMode{}
	if runtime.GOOS == "windows" {
		return exposed
	}
	for _, dir := range []string{home.ContextDir(), home.JournalDir(), home.ArtifactsDir(), home.LogsDir()} {
		// What cannot be listed is reported by the check of whatever lives there.
		_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error {
			if info, err := os.Lstat(path); err == nil && info.Mode()&fs.ModeSymlink == 0 && info.Mode()&othersBits != 0 {
				exposed[path] = info.Mode()
			}
			return nil
		})
	}
	return exposed
}
