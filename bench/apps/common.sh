# Sourced by an application's `up`, with its arguments: CACHE DATA PORT.
set -euo pipefail
cache=$1 data=$2 port=$3
here=$(cd "$(dirname "$0")" && pwd)
export PYTHONPYCACHEPREFIX=$cache/pyc
mkdir -p "$cache" "$data"
trap 'kill $(jobs -p) 2>/dev/null || true' EXIT

# install_system PACKAGE...: installs the Debian packages that are missing. None of them may start a service.
install_system() {
  [ "$(dpkg-query -W -f '${db:Status-Status}\n' "$@" 2>/dev/null | grep -cx installed)" = $# ] && return
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600)
  [ "$(id -u)" = 0 ] || apt=(sudo "${apt[@]}")
  { "${apt[@]}" update && "${apt[@]}" install -y --no-install-recommends "$@"; } >&2
}

# install_python PIN...: makes the virtual environment $cache/venv, once.
install_python() {
  [ "$(cat "$cache/venv/installed" 2>/dev/null)" = "$*" ] && return
  python3 -c 'import ensurepip' 2>/dev/null || install_system python3-venv
  python3 -m venv --clear "$cache/venv"
  "$cache/venv/bin/pip" install --quiet --disable-pip-version-check "$@" >&2
  echo "$*" >"$cache/venv/installed"
}

# install_conda PIN: puts one self-contained conda-forge package into $cache/env, once. Needs micromamba.
install_conda() {
  [ "$(cat "$cache/installed" 2>/dev/null)" = "$1" ] && return
  rm -rf "$cache/env"
  micromamba create -q -y --no-deps -p "$cache/env" --override-channels -c conda-forge "$1" >&2
  echo "$1" >"$cache/installed"
}

# unpack_debian PACKAGE...: unpacks into $cache/root, once. Installing them would start a web server.
unpack_debian() {
  local root=$cache/root file
  [ "$(cat "$root/installed" 2>/dev/null)" = "$*" ] && return
  rm -rf "$root"
  mkdir -p "$root/debs"
  (cd "$root/debs" && apt-get download -qq "$@") >&2
  for file in "$root"/debs/*.deb; do dpkg -x "$file" "$root"; done
  rm -r "$root/debs"
  find "$root" -type l -lname '/*' | while read -r file; do ln -sfn "$root$(readlink "$file")" "$file"; done
  echo "$*" >"$root/installed"
}

# start COMMAND...: runs a server in the background.
start() {
  "$@" >>"$data/log" 2>&1 &
  server=$!
}

# wait_until COMMAND...: waits for it to succeed, or fails with the log if the last server has ended.
wait_until() {
  until ("$@") 2>/dev/null; do
    kill -0 $server 2>/dev/null || { cat "$data/log" >&2; exit 1; }
    sleep 0.2
  done
}

is_listening() { : <>"/dev/tcp/127.0.0.1/$1"; }

# serve COMMAND...: runs the web server, says when it is ready, and stays with it.
serve() {
  start "$@"
  wait_until is_listening "$port"
  echo ready
  wait $server
}
