#!/usr/bin/env bash
# Installs the system programs that the tests use, on Debian or Ubuntu.
set -euo pipefail

# python3, make and g++ build SQLite where its prebuilt binary cannot be fetched.
packages=(bubblewrap curl dbus git gnome-keyring openssh-client openssh-server openssl postgresql procps tmux python3 make g++)
# Ubuntu's package is only a wrapper around a snap, so any other Chromium is better.
command -v chromium >/dev/null || packages+=(chromium)

if ! dpkg -s "${packages[@]}" >/dev/null 2>&1; then
  sudo=$([ "$(id -u)" = 0 ] || echo sudo)
  $sudo apt-get update -qq
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${packages[@]}"
fi
