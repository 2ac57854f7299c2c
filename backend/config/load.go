package config

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"bobby/backend/tomledit"
)

type key = tomledit.Key

// Error is a fault in a config file.
type Error struct {
	File    string
	Line    int    // 0 when the fault has no line
	Key     string // dotted; empty when the fault has no key
	Problem string
}

func (e *Error) Error() string {
	place := e.File
	if e.Line > 0 {
		place += fmt.Sprintf(":%d", e.Line)
	}
	if e.Key != "" {
		place += ": " + e.Key
	}
	return strings.TrimPrefix(place+": "+e.Problem, ": ")
}

// fault is an Error that has yet to be placed in a file.
type fault struct {
	key     key
	problem string
}

// Load reads a config file; a missing one gives the defaults. Its errors are *Error.
func Load(path string) (Config, error) {
	text, err := readFile(path)
	if err != nil {
		return Config{}, err
	}
	return parse(path, text)
}

func readFile(path string) ([]byte, error) {
	text, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, &Error{File: path, Problem: fmt.Sprintf("cannot be read: %v", errors.Unwrap(err))}
	}
	return text, nil
}

func parse(path string, text []byte) (Config, error) {
	if bytes.HasPrefix(text, []byte("\xff\xfe")) || bytes.HasPrefix(text, []byte("\xfe\xff")) {
		return Config{}, &Error{File: path, Line: 1, Problem: "is UTF-16; save it as UTF-8"}
	}
	text = bytes.TrimPrefix(text, []byte(tomledit.ByteOrderMark))
	var tree map[string]any
	if err := toml.Unmarshal(text, &tree); err != nil {
		return Config{}, syntaxError(path, text, err)
	}
	config := Default()
	faults := checkShape(nil, tree, reflect.TypeFor[Config]())
	if len(faults) == 0 {
		if err := toml.Unmarshal(text, &config); err != nil {
			return Config{}, syntaxError(path, text, err)
		}
		faults = config.check()
	}
	if len(faults) > 0 {
		return Config{}, firstError(path, text, faults)
	}
	config.resolvePaths(filepath.Dir(path))
	return config, nil
}

// firstError is the fault that comes first in the file.
func firstError(path string, text []byte, faults []fault) *Error {
	var first *Error
	for _, f := range faults {
		placed := &Error{File: path, Line: tomledit.LineOf(text, f.key), Key: f.key.String(), Problem: f.problem}
		if first == nil || placed.Line < first.Line {
			first = placed
		}
	}
	return first
}

func syntaxError(path string, text []byte, err error) *Error {
	found := &Error{File: path, Problem: "is not valid TOML"}
	decode, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return found
	}
	found.Line, _ = decode.Position()
	found.Key = tomledit.KeyOnLine(text, found.Line).String()
	lines := bytes.Split(text, []byte("\n"))
	found.Problem += ": " + explain(decode.Error(), lines[min(found.Line, len(lines))-1])
	return found
}

// explain names the usual cause behind the parser's message, which may quote the value.
func explain(message string, line []byte) string {
	switch {
	case strings.Contains(message, "carriage return"), strings.Contains(message, "newline") && bytes.Contains(bytes.TrimSpace(line), []byte("\r")):
		return "its lines must end in LF or CRLF"
	case strings.Contains(message, "escape"), strings.Contains(message, "hex"):
		return `a backslash starts an escape; write a Windows path in single quotes, as in 'C:\Users'`
	case strings.Contains(message, "already"):
		return "it is defined twice"
	case bytes.ContainsAny(line, "\u00a0“”‘’"):
		return "retype the line with plain spaces and straight quotes"
	case bytes.Contains(line, []byte("=")):
		return `the value must be a number, true or false, "text" in quotes, or a closed [list]`
	default:
		return "expected a [section], a key = value, or a # comment; or a list above lacks a comma or its ]"
	}
}

// resolvePaths expands "~", and anchors relative paths at the file's directory.
func (c *Config) resolvePaths(dir string) {
	anchor := func(path string) string {
		if path = ExpandTilde(path); filepath.IsAbs(path) {
			return path
		}
		if absolute, err := filepath.Abs(filepath.Join(dir, path)); err == nil {
			return absolute
		}
		return path
	}
	program := func(path string) string {
		if path == "" || filepath.Base(path) == path {
			return path
		}
		return anchor(path)
	}
	c.Browser.Executable = program(c.Browser.Executable)
	c.Browser.FirefoxExecutable = program(c.Browser.FirefoxExecutable)
	for i, root := range c.Browser.UploadRoots {
		c.Browser.UploadRoots[i] = anchor(root)
	}
	for name, profile := range c.Vision.ACPProfiles {
		profile.Command = program(profile.Command)
		c.Vision.ACPProfiles[name] = profile
	}
}
