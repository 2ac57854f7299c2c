// Package uitest tests the desktop app as its owner uses it.
//
// Each screen is driven with trusted input in Chromium, against the real backend,
// and audited with axe in both themes. The built app is driven under Xvfb, through
// its window and its tray. Both need `make build` first. With -shots DIR, every
// audited screen is also saved as a picture.
package uitest
