package journal

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
)

// digestBytes is half of a SHA-256, which leaves collisions out of reach.
const digestBytes = 16

// Digest is an HMAC of the parts under this home's own key, so that no table of
// hashes and no other home can tell what went into it.
func (j *Journal) Digest(parts ...string) string {
	mac := hmac.New(sha256.New, j.secret)
	for _, part := range parts {
		mac.Write(binary.BigEndian.AppendUint64(nil, uint64(len(part))))
		mac.Write([]byte(part))
	}
	return hex.EncodeToString(mac.Sum(nil)[:digestBytes])
}
