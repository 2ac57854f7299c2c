#!/bin/sh
# install.sh PROGRAMS PREFIX [ROOT]: lays bobby out under ROOT/PREFIX, for `make install` and the .deb alike.
# install.sh --remove PREFIX [ROOT]: takes it away again.
set -eu

here=$(dirname "$0")
programs=$1
case $2 in
\~*) prefix=$HOME${2#\~} ;;
/*) prefix=$2 ;;
*) prefix=$PWD/$2 ;;
esac
root=${3:-}
into=$root$prefix

# put MODE PATH COMMAND...: installs the command's output. The rename lets a running bobby be replaced.
put() {
	mode=$1 file=$into/$2
	shift 2
	if [ "$programs" = --remove ]; then
		rm -f "$file"
		return
	fi
	mkdir -p "$(dirname "$file")"
	"$@" >"$file.new"
	chmod "$mode" "$file.new"
	mv -f "$file.new" "$file"
}

# A desktop's launcher may not have the prefix on its PATH.
desktop_entry() {
	while IFS= read -r line; do
		case $line in
		Exec=*) printf 'Exec="%s/bin/bobby-desktop"\n' "$prefix" ;;
		*) printf '%s\n' "$line" ;;
		esac
	done <"$here/linux/bobby.desktop"
}

umask 022
put 755 bin/bobby cat "$programs/bobby"
put 755 bin/bobby-desktop cat "$programs/bobby-desktop"
put 644 share/applications/bobby.desktop desktop_entry
put 644 share/icons/hicolor/512x512/apps/bobby.png cat "$here/appicon.png"
put 644 share/icons/hicolor/scalable/apps/bobby.svg cat "$here/appicon.svg"
put 644 share/bash-completion/completions/bobby "$programs/bobby" completion bash
put 644 share/fish/vendor_completions.d/bobby.fish "$programs/bobby" completion fish

if [ "$programs" != --remove ] && [ -z "$root" ]; then
	echo "Installed under $prefix. Try: bobby demo"
	case :$PATH: in
	*:"$prefix/bin":*) ;;
	*) echo "First add $prefix/bin to your PATH." ;;
	esac
fi
