#!/bin/sh
# Runs pi from this checkout in the caller's folder, installing and building first when needed.
set -eu
root=$(dirname "$(realpath "$0")")
node "$root/scripts/setup.mjs" </dev/null
exec node "$root/packages/coding-agent/dist/cli.js" "$@"
