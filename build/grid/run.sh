#!/bin/bash
# run.sh COMMAND...: runs a command beside a Selenium Grid on loopback: a hub, and two nodes
# with two Chromium slots and one Firefox slot each. Its browsers reach loopback only. The command gets
#
#   BOBBY_TEST_GRID       the hub's address
#   BOBBY_TEST_GRID_NODE  the process group of the second node, to kill
set -euo pipefail
set -m # each server, with its browsers, is a process group

here=$(cd "$(dirname "$0")" && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/bobby-grid
work=$(mktemp -d)
groups=()
trap 'for group in "${groups[@]}"; do kill -KILL -- "-$group" 2>/dev/null || true; done; wait 2>/dev/null; rm -rf "$work"' EXIT

cmp -s "$here/pom.xml" "$cache/pom.xml" || {
	rm -rf "$cache/lib"
	mvn -q -B -f "$here/pom.xml" dependency:copy-dependencies -DoutputDirectory="$cache/lib"
	cp "$here/pom.xml" "$cache/pom.xml"
}

# Debian has no geckodriver.
PATH=$PATH:$cache/geckodriver/bin
command -v geckodriver >/dev/null || micromamba create -q -y -p "$cache/geckodriver" -c conda-forge geckodriver || {
	echo "grid: put geckodriver on PATH (\`cargo install geckodriver\`), or install micromamba to fetch it" >&2
	exit 1
}

read -r hub publish subscribe first second nowhere < <(node -e '
	const servers = Array.from({ length: 6 }, () => require("net").createServer().listen(0, "127.0.0.1"));
	setTimeout(() => { console.log(servers.map((server) => server.address().port).join(" ")); process.exit(); }, 200);')

cat >"$work/node.toml" <<TOML
[node]
detect-drivers = false
selenium-manager = false
enable-managed-downloads = true
override-max-sessions = true
max-sessions = 3
heartbeat-period = 5

[[node.driver-configuration]]
display-name = "Chromium"
max-sessions = 2
webdriver-executable = "$(command -v chromedriver)"
stereotype = '{"browserName": "chrome", "goog:chromeOptions": {"args": ["--no-sandbox", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE *.localhost, EXCLUDE 127.0.0.*"]}}'

[[node.driver-configuration]]
display-name = "Firefox"
max-sessions = 1
webdriver-executable = "$(command -v geckodriver)"
stereotype = '{"browserName": "firefox", "moz:firefoxOptions": {"binary": "$(readlink -f "$(command -v firefox-esr || command -v firefox)")"}}'
TOML

# start NAME ROLE FLAG...
start() {
	java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Djava.io.tmpdir="$work" -cp "$cache/lib/*" org.openqa.selenium.grid.Bootstrap "${@:2}" \
		--host 127.0.0.1 --bind-host true --tracing false \
		--publish-events "tcp://127.0.0.1:$publish" --subscribe-events "tcp://127.0.0.1:$subscribe" >"$work/$1.log" 2>&1 </dev/null &
	groups+=($!)
}

start hub hub --port "$hub" --healthcheck-interval 10
for port in "$first" "$second"; do
	# Firefox sends all but loopback to the environment's proxy, and nothing listens there.
	TMPDIR=$work no_proxy='' NO_PROXY='' http_proxy=http://127.0.0.1:$nowhere https_proxy=http://127.0.0.1:$nowhere \
		start "node-$port" node --port "$port" --config "$work/node.toml"
done

export BOBBY_TEST_GRID=http://127.0.0.1:$hub BOBBY_TEST_GRID_NODE=${groups[2]}
until [ "$(curl -s --noproxy '*' "$BOBBY_TEST_GRID/status" | grep -c '"availability": "UP"')" = 2 ]; do
	if ! kill -0 "${groups[@]}" 2>/dev/null || [ $((waited = ${waited:-0} + 1)) -gt 180 ]; then
		tail -n 20 "$work"/*.log >&2
		echo "grid: the hub and its two nodes did not start" >&2
		exit 1
	fi
	sleep 1
done
set +m
"$@"
