package firefox

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"os"
	"path/filepath"

	"github.com/pierrec/lz4/v4"
)

const (
	sessionMagic    = "mozLz40\x00"
	maxSessionBytes = 256 << 20
)

// sessionFiles are where Firefox saves its session: when it quits, and while it runs.
var sessionFiles = []string{"sessionstore.jsonlz4", filepath.Join("sessionstore-backups", "recovery.jsonlz4")}

// sessionCookie is a cookie with no expiry, as a saved session holds it.
type sessionCookie struct {
	Host, Path, Name, Value string
	Secure, HTTPOnly        bool
	SameSite                int
	OriginAttributes        struct {
		UserContextID int
		PartitionKey  string
	}
}

// sessionCookies reads those of the profile's last run. Firefox itself would
// bring them back only along with that run's tabs, which would load unguarded.
func sessionCookies(dir string) []sessionCookie {
	for _, name := range sessionFiles {
		data, err := os.ReadFile(filepath.Join(dir, name))
		block, isSession := bytes.CutPrefix(data, []byte(sessionMagic))
		if err != nil || !isSession || len(block) < 4 || binary.LittleEndian.Uint32(block) > maxSessionBytes {
			continue
		}
		text := make([]byte, binary.LittleEndian.Uint32(block))
		var session struct{ Cookies []sessionCookie }
		if _, err := lz4.UncompressBlock(block[4:], text); err == nil && json.Unmarshal(text, &session) == nil {
			return session.Cookies
		}
	}
	return nil
}

// setCookies puts back the cookies of ordinary tabs. One that Firefox refuses costs only its own sign-in.
func (b *browser) setCookies(ctx context.Context, cookies []sessionCookie) {
	for _, c := range cookies {
		if c.OriginAttributes.UserContextID != 0 || c.OriginAttributes.PartitionKey != "" {
			continue
		}
		cookie := object{
			"name": c.Name, "value": object{"type": "string", "value": c.Value}, "domain": c.Host, "path": c.Path,
			"secure": c.Secure, "httpOnly": c.HTTPOnly,
		}
		if policy, set := map[int]string{1: "lax", 2: "strict"}[c.SameSite]; set {
			cookie["sameSite"] = policy
		}
		_ = b.send("storage.setCookie", object{"cookie": cookie}).Wait(ctx, nil)
	}
}
