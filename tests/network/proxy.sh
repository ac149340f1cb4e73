#!/usr/bin/env bash
# usage: proxy.sh BIN_DIR    Runs the tests that need clients with addresses other than loopback.
set -euo pipefail
# shellcheck source=tests/network/machines.sh
source "$(dirname "$0")/machines.sh"

ip link set lo up
for host in 1 2 3; do ip address add "192.0.2.$host/32" dev lo; done
TTT_BIN_DIR=$1 node --test "$(dirname "$0")/proxy.test.js"
