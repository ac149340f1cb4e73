#!/usr/bin/env bash
# usage: browsers.sh BIN_DIR    Runs the browser's main paths against a server on another machine, so that the page is
# no secure context, as on a classroom's network. Firefox runs only here, where it can reach nothing else.
set -euo pipefail
# shellcheck source=tests/network/machines.sh
source "$(dirname "$0")/machines.sh"

add_machine teacher pupil
# An IPv6 address would arrive a second later, and Chromium gives up its requests when the network changes.
on pupil sysctl --quiet --ignore net.ipv6.conf.default.disable_ipv6=1
add_cable teacher 192.0.2.1/24 pupil 192.0.2.2/24
mkdir -p "$HOME"
for browser in chromium firefox; do
  TTT_BIN_DIR=$1 TTT_TEST_BROWSER=$browser TTT_TEST_HOST=192.0.2.1 TTT_TEST_WRAPPER="ip netns exec teacher" \
    on pupil node --test "$(dirname "$0")/../screens/main_paths.test.js"
done
