#!/usr/bin/env bash
# usage: downloads.sh BIN_DIR    Downloads each kind of file in the full Chromium, from a server on another machine.
set -euo pipefail
# shellcheck source=tests/network/machines.sh
source "$(dirname "$0")/machines.sh"

add_machine teacher pupil
# An IPv6 address would arrive a second later, and Chromium gives up its requests when the network changes.
on pupil sysctl --quiet --ignore net.ipv6.conf.default.disable_ipv6=1
add_cable teacher 192.168.1.20/24 pupil 192.168.1.21/24
mkdir -p "$HOME"
TTT_BIN_DIR=$1 TTT_TEST_HOST=192.168.1.20 TTT_TEST_WRAPPER="ip netns exec teacher" \
  on pupil node --test "$(dirname "$0")/downloads.test.js"
