#!/bin/bash
# gitea.sh CACHE DATA: sets up an empty Gitea with the administrator "clerk", asks for a port, and serves. Needs micromamba.
set -euo pipefail
cache=$1 data=$2
program=$cache/env/bin/gitea
[ -x "$program" ] || micromamba create -q -y --no-deps -p "$cache/env" --override-channels -c conda-forge gitea=1.25.5 >&2

cp "$program" "$data/"
cd "$data"
printf '%s\n' "WORK_PATH=$data" \
  '[server]' HTTP_ADDR=127.0.0.1 DOMAIN=127.0.0.1 OFFLINE_MODE=true DISABLE_SSH=true \
  '[database]' DB_TYPE=sqlite3 SQLITE_JOURNAL_MODE=WAL SQLITE_TIMEOUT=30000 \
  '[security]' INSTALL_LOCK=true PASSWORD_HASH_ALGO=pbkdf2_v1 '[cron.update_checker]' ENABLED=false '[log]' LEVEL=Error >app.ini

run=(env "HOME=$data" USER=git ./gitea -c "$data/app.ini")
if [ "$(id -u)" = 0 ]; then # it refuses to be root
  chown -R 65534 .
  run=(setpriv --reuid 65534 --regid 65534 --clear-groups "${run[@]}")
fi
"${run[@]}" migrate >/dev/null
"${run[@]}" admin user create --admin --username clerk --email clerk@example.test --password "$PASSWORD" --must-change-password=false >/dev/null
echo port
read -r port
exec "${run[@]}" web --port "$port" >/dev/null
