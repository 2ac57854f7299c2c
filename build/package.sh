#!/bin/sh
# package.sh [deb] [tarball] [windows]: builds packages into build/dist; all three by default.
# `make package` runs it from the repository's root, with the page script and the window already built.
set -eu
umask 022

dist=$PWD/build/dist
version=$(build/bin/bobby version | grep -oE '[0-9]+\.[0-9]+\.[0-9]+' | head -n 1)
arch=$(go env GOARCH)
work=$(mktemp -d)
trap 'rm -rf "$work" rsrc_windows_amd64.syso' EXIT
trap 'exit 1' INT TERM

# compile OUTPUT TAGS [LDFLAGS]: a program that holds no path of this machine.
compile() { go build -trimpath -tags "$2" -ldflags "-s -w ${3:-}" -o "$1" .; }

add_manual() {
	mkdir -p "$1"
	cp -R README.md docs backend/hosts/SKILL.md "$work/THIRD-PARTY-NOTICES.txt" "$1"
	chmod -R u=rwX,go=rX "$1"
}

package_deb() {
	root=$work/deb
	CGO_ENABLED=0 compile "$work/bin/bobby" ""
	compile "$work/bin/bobby-desktop" desktop,production,webkit2_41
	build/install.sh "$work/bin" /usr "$root"
	add_manual "$root/usr/share/doc/bobby"

	# dpkg-shlibdeps insists on a source package around it.
	mkdir "$work/debian" "$root/DEBIAN" && touch "$work/debian/control"
	libraries=$(cd "$work" && dpkg-shlibdeps --warnings=0 -O "$root/usr/bin/bobby-desktop")
	size=$(du -sk "$root" | cut -f 1)
	sed -e "s#@VERSION@#$version#; s#@ARCH@#$(dpkg --print-architecture)#; s#@SIZE@#$size#" \
		-e "s#@LIBRARIES@#${libraries#*=}#; s#@MAINTAINER@#${MAINTAINER:-bobby <bobby@localhost>}#" \
		build/linux/control >"$root/DEBIAN/control"
	(cd "$root" && find usr -type f -exec md5sum {} + >DEBIAN/md5sums)
	dpkg-deb --root-owner-group -Zgzip --build "$root" "$dist/bobby_${version}_$arch.deb" >/dev/null
}

package_tarball() {
	name=bobby-$version-linux-$arch
	CGO_ENABLED=0 compile "$work/$name/bobby" ""
	add_manual "$work/$name"
	tar -C "$work" --owner=0 --group=0 -czf "$dist/$name.tar.gz" "$name"
}

package_windows() (
	name=bobby-$version-windows-amd64
	go run github.com/tc-hib/go-winres@v0.3.3 make --in build/windows/winres.json --arch amd64 \
		--product-version "$version" --file-version "$version"
	export GOOS=windows GOARCH=amd64 CGO_ENABLED=0
	compile "$work/$name/bobby.exe" ""
	compile "$work/$name/bobby-desktop.exe" desktop,production "-H windowsgui"
	add_manual "$work/$name"
	rm -f "$dist/$name.zip"
	cd "$work" && zip -qr "$dist/$name.zip" "$name"
)

[ $# -gt 0 ] || set -- deb tarball windows
mkdir -p "$dist"
build/notices.sh >"$work/THIRD-PARTY-NOTICES.txt"
for kind; do "package_$kind"; done
cd "$dist" && sha256sum bobby*"$version"* | tee SHA256SUMS
