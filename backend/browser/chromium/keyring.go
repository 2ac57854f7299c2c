package chromium

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"bobby/backend/desktopenv"
	"bobby/backend/wire"
)

// keyringFlags makes sure that Chromium can decrypt a profile's cookies, since on
// Linux it erases those that it cannot. It refuses if their keyring is out of reach.
func keyringFlags(ctx context.Context, dir string) ([]string, error) {
	if runtime.GOOS != "linux" || dir == "" || !usesKeyring(dir) {
		return nil, nil
	}
	services := desktopenv.Services(ctx)
	secrets := slices.Contains(services, desktopenv.SecretService)
	wallet := slices.ContainsFunc(services, func(name string) bool { return strings.HasPrefix(name, "org.kde.kwalletd") })
	// Chromium chooses a keyring by the desktop's name, and without one may use none.
	switch knowsDesktop := os.Getenv("XDG_CURRENT_DESKTOP") != "" || os.Getenv("DESKTOP_SESSION") != ""; {
	case knowsDesktop && (secrets || wallet):
		return nil, nil
	case secrets && !wallet:
		return []string{"--password-store=gnome-libsecret"}, nil
	default:
		return nil, wire.Fail(wire.BrowserLaunchFailed,
			"the cookies of the profile at %s are encrypted with the desktop's keyring, which this runtime cannot reach; Chromium would erase them, so it was not started", dir).
			WithRepair("ask the owner to run `bobby stop`, then start bobby's app or `bobby serve` from their desktop session")
	}
}

func usesKeyring(dir string) bool {
	profiles, _ := os.ReadDir(dir) // a new profile has no cookies
	for _, profile := range profiles {
		for _, name := range []string{"Cookies", filepath.Join("Network", "Cookies")} {
			if database, _ := os.ReadFile(filepath.Join(dir, profile.Name(), name)); holdsKeyringCookie(database) {
				return true
			}
		}
	}
	return false
}

// holdsKeyringCookie looks in a cookie database for a value that the keyring's key
// encrypted. In its row that is "v11" and cipher text, straight after the cookie's host and name.
func holdsKeyringCookie(database []byte) bool {
	const mark, nameBytes, cipherBytes, fewestBinary = "v11", 6, 16, 3
	binaryIn := func(data []byte) int {
		return len(slices.DeleteFunc(slices.Clone(data), func(b byte) bool { return b >= ' ' && b <= '~' }))
	}
	for at := nameBytes; at < len(database); at++ {
		i := bytes.Index(database[at:], []byte(mark))
		if at += i; i < 0 || at+len(mark)+cipherBytes > len(database) {
			return false
		}
		if database[at-1] != '/' && binaryIn(database[at-nameBytes:at]) == 0 && binaryIn(database[at+len(mark):][:cipherBytes]) >= fewestBinary {
			return true
		}
	}
	return false
}
