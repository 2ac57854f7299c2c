#!/bin/sh
# setup.sh GROUP...: installs what a group needs and this machine lacks, and is silent when nothing is missing.
#
#   toolchain  Go and Node (checked, not installed)
#   window     the C compiler and libraries that bobby-desktop links
#   browser    a Chromium for bobby to drive
#   test       Firefox, a virtual display and a keyring for the tests
#   grid       Java, Maven and chromedriver for `make test-grid`
#   package    the archivers behind `make package`
set -eu

fail() {
	echo "setup: $*" >&2
	exit 1
}

has() { command -v "$1" >/dev/null 2>&1; }

has_any() {
	for program; do
		if has "$program"; then return 0; fi
	done
	return 1
}

has_library() { has pkg-config && pkg-config --exists "$1"; }

has_cjk_font() { has fc-list && [ -n "$(fc-list :lang=ja family)" ]; }

manager=
for candidate in apt-get dnf pacman; do
	if has $candidate; then manager=$candidate && break; fi
done
missing=

# want DEBIAN FEDORA ARCH: queues the package under the name that this system uses.
want() {
	case $manager in
	dnf) missing="$missing $2" ;;
	pacman) missing="$missing $3" ;;
	*) missing="$missing $1" ;;
	esac
}

check_toolchain() {
	has go || fail "Go is not installed; get it from https://go.dev/dl/"
	has npm || fail "Node.js is not installed; get it from https://nodejs.org/"
	node -e 'const [major, minor] = process.versions.node.split(".").map(Number); process.exit(+(major * 100 + minor < 2019))' ||
		fail "Node.js $(node --version) is too old; install 20.19 or later"
}

check_window() {
	has cc || want build-essential gcc base-devel
	has pkg-config || want pkg-config pkgconf-pkg-config pkgconf
	has_library gtk+-3.0 || want libgtk-3-dev gtk3-devel gtk3
	has_library webkit2gtk-4.1 || want libwebkit2gtk-4.1-dev webkit2gtk4.1-devel webkit2gtk-4.1
	has_library ayatana-appindicator3-0.1 ||
		want libayatana-appindicator3-dev libayatana-appindicator-gtk3-devel libayatana-appindicator
}

check_browser() {
	has_any chromium chromium-browser google-chrome google-chrome-stable microsoft-edge brave-browser ||
		want chromium chromium chromium
}

check_test() {
	has_any firefox-esr firefox || want firefox-esr firefox firefox
	has Xvfb || want xvfb xorg-x11-server-Xvfb xorg-server-xvfb
	has xdotool || want xdotool xdotool xdotool
	has dbus-run-session || want dbus dbus-daemon dbus
	has gdbus || want libglib2.0-bin glib2 glib2
	has gnome-keyring-daemon || want gnome-keyring gnome-keyring gnome-keyring
	has_cjk_font || want "fontconfig fonts-noto-cjk" google-noto-sans-cjk-fonts noto-fonts-cjk
}

check_grid() {
	has mvn || want maven maven maven
	has curl || want curl curl curl
	has chromedriver || want chromium-driver chromedriver chromium
}

check_package() {
	has dpkg-shlibdeps || want dpkg-dev dpkg-dev dpkg
	has zip || want zip zip zip
}

as_root() {
	if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# shellcheck disable=SC2086 # $missing is a list of words
install_missing() {
	[ -n "$manager" ] || fail "install the equivalents of these Debian packages, then try again:$missing"
	[ "$(id -u)" = 0 ] || has sudo ||
		fail "ask an administrator to install:$missing (\`make cli\` builds bobby without the window and needs none of them)"
	echo "setup: installing$missing" >&2
	case $manager in
	apt-get)
		# One unreachable source fails the update, though the others may hold all that is needed.
		as_root apt-get update -qq || echo "setup: some package lists could not be updated" >&2
		as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq -o DPkg::Lock::Timeout=300 $missing
		;;
	dnf) as_root dnf install -y $missing ;;
	pacman) as_root pacman -S --needed --noconfirm $missing ;;
	esac
}

for group; do
	case $(uname -s)/$group in
	*/toolchain) check_toolchain ;;
	Linux/window | Linux/browser | Linux/test | Linux/grid | Linux/package) "check_$group" ;;
	Darwin/window) xcode-select -p >/dev/null 2>&1 || fail "run \`xcode-select --install\`, then try again" ;;
	*/window | */browser | */test | */grid | */package) ;; # `bobby doctor` names a missing browser
	*) fail "unknown group $group" ;;
	esac
done
[ -z "$missing" ] || install_missing
