package sitedb

import (
	"encoding/json"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"bobby/backend/disk"
)

// sealFile holds the checksum of every file of a generation that was closed
// cleanly. It is absent while the generation is open.
const sealFile = "SEAL"

// condition is what a generation's seal says of it.
type condition int

const (
	sealed      condition = iota
	interrupted           // it was never closed
	damaged
)

func writeSeal(path string) error {
	sums := map[string]uint32{}
	err := disk.WalkFiles(path, func(file string, info fs.FileInfo) (err error) {
		if !strings.HasPrefix(info.Name(), ".") {
			sums[info.Name()], err = checksum(file)
		}
		return err
	})
	if err != nil {
		return err
	}
	data, err := json.Marshal(sums)
	if err != nil {
		return err
	}
	return disk.WriteFile(filepath.Join(path, sealFile), data)
}

func checkSeal(path string) condition {
	data, err := os.ReadFile(filepath.Join(path, sealFile))
	if errors.Is(err, fs.ErrNotExist) {
		return interrupted
	}
	var sums map[string]uint32
	if err != nil || json.Unmarshal(data, &sums) != nil || len(sums) == 0 {
		return damaged
	}
	for name, want := range sums {
		if got, err := checksum(filepath.Join(path, name)); err != nil || got != want {
			return damaged
		}
	}
	return sealed
}

func breakSeal(path string) error {
	return errors.Join(os.Remove(filepath.Join(path, sealFile)), disk.SyncDir(path))
}

func checksum(path string) (uint32, error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	sum := crc32.New(castagnoli)
	_, err = io.Copy(sum, file)
	return sum.Sum32(), err
}
