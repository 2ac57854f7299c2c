#!/bin/sh
# Prints the licences of the libraries inside bobby's programs. Run it from the repository's root.
set -eu

folders() {
	go env GOROOT
	for system in linux windows; do
		GOOS=$system go list -deps -tags desktop,production,webkit2_41 -f '{{with .Module}}{{if not .Main}}{{.Dir}}{{end}}{{end}}' .
	done
	npm ls --prefix frontend --omit dev --all --parseable | grep /node_modules/
}

echo "bobby contains the following software, under these terms."
folders | sort -u | while IFS= read -r folder; do
	name=${folder##*/pkg/mod/}
	name=${name##*/node_modules/}
	[ "$name" != "$folder" ] || name=Go
	find "$folder" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' \) | sort |
		while IFS= read -r file; do
			printf '\n===== %s =====\n\n' "$name"
			cat "$file"
		done
done
