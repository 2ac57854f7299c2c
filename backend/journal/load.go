package journal

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"bobby/backend/disk"
)

// The journal's files.
const (
	logName     = "journal.log"
	keyName     = "key"
	damagedName = "damaged.log"
)

// Damage says that the journal was found damaged.
type Damage struct {
	At time.Time `json:"at"`
	// Lost means that the record of a submit may be gone.
	Lost bool `json:"lost"`
}

// Damage returns the damage found in the last day, unless it was accepted.
func (j *Journal) Damage() (Damage, bool) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.damage == nil || time.Since(j.damage.At) >= UnsettledFor {
		return Damage{}, false
	}
	return *j.damage, true
}

// AcceptDamage records that the owner knows of the damage.
func (j *Journal) AcceptDamage() error {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.damage = nil
	return j.rewrite(j.kept())
}

// DamagedCopy is where the file was put when it was last found damaged.
func (j *Journal) DamagedCopy() string { return j.path(damagedName) }

func (j *Journal) load() error {
	data, hasLog, err := readIfThere(j.path(logName))
	if err != nil {
		return err
	}
	sealedKey, hasKey, err := readIfThere(j.path(keyName))
	if err != nil {
		return err
	}
	found, err := parse(data)
	if err != nil {
		return fmt.Errorf("cannot read the journal %s: %w", j.path(logName), err)
	}
	secret, keySound := unseal(sealedKey)
	// A new journal's file is written before its key. So a key without a file is
	// a loss, and so are records whose digests no key can repeat.
	lost := (found.lost && (hasLog || hasKey)) || (!keySound && len(found.records) > 0)
	j.restore(found.records)

	if lost || found.soiled {
		earlier, _ := j.Damage()
		j.damage = &Damage{At: time.Now(), Lost: lost || earlier.Lost}
		if err := disk.WriteFile(j.path(damagedName), data); err != nil {
			return err
		}
	}
	if !hasLog || lost || found.soiled || found.torn {
		err = j.rewrite(j.kept())
	} else {
		j.file, err = openLog(j.path(logName), len(data), len(found.records))
		j.scheduleTidy()
	}
	if j.secret = secret; err != nil || keySound {
		return err
	}
	j.secret = []byte(rand.Text() + rand.Text())
	return disk.WriteFile(j.path(keyName), seal(j.secret))
}

func (j *Journal) restore(records []record) {
	j.reindex(nil)
	for _, r := range records {
		if r.Damage != nil {
			j.damage = r.Damage
		}
		if entry := r.Entry; entry != nil {
			entry.InDoubt = entry.InDoubt || (entry.Pending && entry.Boundary)
			entry.Pending = false
			j.index(entry)
		}
	}
}

func readIfThere(path string) (data []byte, there bool, err error) {
	data, err = os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, false, nil
	}
	return data, true, err
}
