package sitedb

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"hash/crc32"
	"iter"
)

// A frame is a document that can be recognised and checked in any file:
//
//	magic | length | checksum | summary "\n" body
//
// No body holds the magic's NUL, so a page cannot forge a frame.
const (
	magic      = "\x00bobby-site-1\n"
	headerSize = len(magic) + 8
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func frame(summary, body []byte) []byte {
	out := make([]byte, headerSize, headerSize+len(summary)+1+len(body))
	out = append(append(append(out, summary...), '\n'), body...)
	copy(out, magic)
	binary.BigEndian.PutUint32(out[len(magic):], uint32(len(out)-headerSize))
	binary.BigEndian.PutUint32(out[len(magic)+4:], crc32.Checksum(out[headerSize:], castagnoli))
	return out
}

// readFrame reads the frame at the start of data. The body shares data's bytes.
func readFrame(data []byte) (document Document, size int, intact bool) {
	if len(data) < headerSize || !bytes.HasPrefix(data, []byte(magic)) {
		return Document{}, 0, false
	}
	length := binary.BigEndian.Uint32(data[len(magic):])
	if uint64(length) > uint64(len(data)-headerSize) {
		return Document{}, 0, false
	}
	payload := data[headerSize:][:length]
	if crc32.Checksum(payload, castagnoli) != binary.BigEndian.Uint32(data[len(magic)+4:]) {
		return Document{}, 0, false
	}
	summary, body, _ := bytes.Cut(payload, []byte("\n"))
	if json.Unmarshal(summary, &document.Summary) != nil {
		return Document{}, 0, false
	}
	document.Body = body
	return document, headerSize + len(payload), true
}

// found is a frame met in a file.
type found struct {
	Document
	offset, size int
	intact       bool
}

// frames finds every frame in a file's bytes, broken ones too.
func frames(data []byte) iter.Seq[found] {
	return func(yield func(found) bool) {
		for at := 0; ; {
			// The NUL is matched afterwards, as these files are mostly NULs.
			i := bytes.Index(data[at:], []byte(magic[1:]))
			if i < 0 {
				return
			}
			f := found{offset: at + i - 1}
			at += i + len(magic) - 1
			if f.offset < 0 || data[f.offset] != magic[0] {
				continue
			}
			f.Document, f.size, f.intact = readFrame(data[f.offset:])
			if !yield(f) {
				return
			}
		}
	}
}
