package secret

import (
	"strings"
	"testing"
	"time"

	"bobby/backend/wire"
)

// The seed and the codes are RFC 6238's.
func TestASeedGivesItsCodeHoweverItIsWritten(t *testing.T) {
	const seed = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ"
	for written, want := range map[string]string{
		seed: "287082", "gezd gnbv gy3t qojq gezd gnbv gy3t qojq\n": "287082", "otpauth://totp/Shop:ada?digits=8&secret=" + seed: "94287082",
	} {
		if code, expires, err := codeAt(written, time.Unix(59, 0)); code != want || expires.Unix() != 60 || err != nil {
			t.Errorf("%q gives %s until %d, %v", written, code, expires.Unix(), err)
		}
	}
	for _, bad := range []string{"234567", "hunter2-is-no-seed!", "otpauth://hotp/a?secret=" + seed, "otpauth://totp/a", "otpauth://totp/a?period=0&secret=" + seed} {
		if err := checkValue(wire.SecretTOTP, bad); !wire.HasCode(err, wire.InvalidRequest) || strings.Contains(err.Error(), bad) {
			t.Errorf("%q: %v", bad, err)
		}
	}
}
