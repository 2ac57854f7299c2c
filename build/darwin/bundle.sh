#!/bin/sh
# Builds build/dist/bobby.app. Run it on a Mac, from the repository's root.
# SIGN_IDENTITY names a Developer ID; without one the signature is good on this Mac only.
set -eu

make build
app=build/dist/bobby.app
version=$(build/bin/bobby version | grep -oE '[0-9]+\.[0-9]+\.[0-9]+' | head -n 1)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

rm -rf "$app"
mkdir -p "$app/Contents/MacOS" "$app/Contents/Resources" "$work/bobby.iconset"
cp build/bin/bobby build/bin/bobby-desktop "$app/Contents/MacOS"
sed "s/@VERSION@/$version/" build/darwin/Info.plist >"$app/Contents/Info.plist"
build/notices.sh >"$app/Contents/Resources/THIRD-PARTY-NOTICES.txt"

for size in 16 32 128 256 512; do
	sips -z $size $size build/appicon.png --out "$work/bobby.iconset/icon_${size}x$size.png" >/dev/null
done
iconutil --convert icns --output "$app/Contents/Resources/bobby.icns" "$work/bobby.iconset"

codesign --force --options runtime --sign "${SIGN_IDENTITY:--}" "$app/Contents/MacOS/bobby" "$app"
echo "built $app"
