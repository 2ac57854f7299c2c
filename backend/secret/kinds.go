package secret

import (
	"context"
	"strings"
	"time"

	"github.com/pquerna/otp"
	"github.com/pquerna/otp/totp"

	"bobby/backend/wire"
)

// leastCodeLife is how long a one-time code must still hold, to be typed and sent.
const leastCodeLife = 3 * time.Second

// checkValue refuses a value that its kind could not use. It never repeats the value.
func checkValue(kind wire.SecretKind, value string) error {
	switch kind {
	case wire.SecretTOTP:
		_, _, err := codeAt(value, time.Now())
		return err
	case wire.SecretBasic:
		if !strings.Contains(value, ":") {
			return wire.Fail(wire.InvalidRequest, "the value must be a user name and a password, with a colon between them").WithRepair("write it as user:password")
		}
	default:
	}
	return nil
}

// currentCode waits for the next code if this one is about to expire.
func currentCode(ctx context.Context, seed string) (string, error) {
	code, expires, err := codeAt(seed, time.Now())
	if err != nil || time.Until(expires) >= leastCodeLife {
		return code, err
	}
	select {
	case <-time.After(time.Until(expires)):
		code, _, err = codeAt(seed, expires)
		return code, err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

var errNoSeed = wire.Fail(wire.InvalidRequest, "the value is neither a base32 set-up key nor an otpauth://totp address").
	WithRepair("paste the key that the site shows beside its QR code, not a six-digit code")

// codeAt takes an otpauth: address, or a seed as sites show it: in groups, in either case.
func codeAt(seed string, now time.Time) (code string, expires time.Time, err error) {
	const shortestSeed = 10
	options := totp.ValidateOpts{Period: 30, Digits: otp.DigitsSix}
	if seed = strings.TrimSpace(seed); strings.HasPrefix(seed, "otpauth:") {
		key, err := otp.NewKeyFromURL(seed)
		if err != nil || key.Type() != "totp" || key.Period() == 0 || key.Period() > 3600 || key.Digits() < 4 || key.Digits() > 10 {
			return "", now, errNoSeed
		}
		seed = key.Secret()
		options = totp.ValidateOpts{Period: uint(key.Period()), Digits: key.Digits(), Algorithm: key.Algorithm(), Encoder: key.Encoder()}
	}
	seed = strings.ReplaceAll(strings.Join(strings.Fields(seed), ""), "-", "")
	if code, err = totp.GenerateCodeCustom(seed, now, options); err != nil || len(seed) < shortestSeed {
		return "", now, errNoSeed
	}
	period := int64(options.Period)
	return code, time.Unix((now.Unix()/period+1)*period, 0), nil
}
