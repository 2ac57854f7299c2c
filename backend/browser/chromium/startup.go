package chromium

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"bobby/backend/disk"
)

// continueOnStartup is the setting "Continue where you left off". Without it,
// and whatever its flags say, Chromium deletes the session cookies when a person closes its last window.
var continueOnStartup = json.RawMessage("1")

// swapStartup sets what a closed profile does at start-up, and returns what it did before. Nil is the default.
func swapStartup(dir string, value json.RawMessage) (before json.RawMessage, err error) {
	const section, name = "session", "restore_on_startup"
	path := filepath.Join(dir, "Default", "Preferences")
	preferences, session := map[string]json.RawMessage{}, map[string]json.RawMessage{}
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, &preferences)
	}
	if err == nil && preferences[section] != nil {
		err = json.Unmarshal(preferences[section], &session)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) || preferences == nil || session == nil {
		return nil, errors.Join(errors.New(path+" cannot be read"), err)
	}
	before = session[name]
	if session[name] = value; value == nil {
		delete(session, name)
	}
	if preferences[section], err = json.Marshal(session); err != nil {
		return nil, err
	}
	if data, err = json.Marshal(preferences); err != nil {
		return nil, err
	}
	return before, disk.WriteFile(path, data)
}
