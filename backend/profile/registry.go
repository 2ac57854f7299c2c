package profile

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"bobby/backend/disk"
	"bobby/backend/wire"
)

const registryVersion = 1

// registry is the path of the file that lists the pairings. A file that cannot
// be read is reported, and never written over.
type registry string

type registryFile struct {
	Version  int       `json:"version"`
	Pairings []profile `json:"pairings"`
}

func (r registry) load() ([]profile, error) {
	data, err := os.ReadFile(string(r))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var file registryFile
	if err == nil {
		err = json.Unmarshal(data, &file)
	}
	if err == nil {
		err = file.check()
	}
	if err != nil {
		return nil, wire.Fail(wire.Internal, "the pairings in %s cannot be read: %v", r, err).
			WithRepair("restore that file, or move it aside and pair the profiles again under the same ids")
	}
	return file.Pairings, nil
}

func (f registryFile) check() error {
	if f.Version != registryVersion {
		return fmt.Errorf("its format is version %d, and this bobby reads version %d", f.Version, registryVersion)
	}
	for i, pairing := range f.Pairings {
		if wire.AgentName(pairing.ID).Validate() != nil || reserved(pairing.ID) || !slices.Contains(pairing.Engine.Enum(), pairing.Engine) {
			return fmt.Errorf("pairing %d has a bad id or engine", i+1)
		}
	}
	return nil
}

func (r registry) save(pairings []profile) error {
	data, err := json.MarshalIndent(registryFile{Version: registryVersion, Pairings: pairings}, "", "  ")
	if err != nil {
		return err
	}
	return disk.WriteFile(string(r), append(data, '\n'))
}
