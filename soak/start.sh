#!/bin/sh
# Runs the soak in namespaces of its own, so that its disk is its own to fill, its network is only loopback, and no
# process outlives it.
set -e
esbuild soak/soak.ts --bundle --platform=node --format=esm --packages=external --outdir=soak/dist --log-level=error
TMPDIR=$(mktemp -d)
export TMPDIR
trap 'rm -rf "$TMPDIR"' EXIT
trap 'exit 130' INT TERM
unshare --map-root-user --mount --net --pid --kill-child --mount-proc \
  sh -c 'ip link set lo up && node soak/dist/soak.js "$@"; exit' soak "$@"
