#!/usr/bin/env bash
# usage: discovery.sh BIN_DIR    Discovery and `ttt doctor` between machines that are network namespaces.
set -euo pipefail
# shellcheck source=tests/network/machines.sh
source "$(dirname "$0")/machines.sh"

# The server has two networks and no default route. The pupil is on both, and the stranger is behind the pupil.
add_machine server pupil stranger
add_cable server 10.1.0.1/24 pupil 10.1.0.2/24
add_cable server 10.2.0.1/24 pupil 10.2.0.2/24
add_cable pupil 10.3.0.1/24 stranger 10.3.0.2/24

expect "no server" "ttt host" on pupil ttt play
expect "no server, for the doctor" "client isolation" on pupil ttt doctor
start_server stranger --data :memory: --bind 127.0.0.1
expect "one on loopback alone, for the doctor" "localhost:3339 is a ttt server" on stranger ttt doctor
start_server server --data :memory: --port 4000 --no-discovery
expect "discovery turned off" '{"servers":[]}' on pupil ttt servers --json

start_server server --data :memory:
expect "listed once, on two networks" "found 1." count_servers pupil
expect "joins the only one" "against easy bot" on pupil ttt play --bot easy <<<quit
expect "the doctor finds it" "All is well" on pupil ttt doctor

start_server server --data :memory: --port 5000 --bind 10.2.0.1
expect "one bound to one address" "10.2.0.1:5000" on pupil ttt servers
expect "several, from a script" "several servers" on pupil ttt play </dev/null

on pupil sysctl -qw net.ipv4.ip_forward=1
on stranger ip route add default via 10.3.0.1
on server ip route add 10.3.0.0/24 via 10.1.0.2
probe='import socket
s = socket.socket(type=socket.SOCK_DGRAM); s.settimeout(1); s.sendto(b"{\"type\":\"discover\"}".ljust(256), ("10.1.0.1", 3339)); print(s.recv(999))'
expect "the stranger can connect" "All is well" on stranger ttt doctor 10.1.0.1
expect "but its probe is not answered" "timed out" on stranger python3 -c "$probe"

expect "no route" '"cause":"route"' on pupil ttt doctor 10.9.9.9 --json
expect "no such name" '"cause":"name"' on pupil ttt doctor nowhere.invalid --json
on server nft 'add table inet f; add chain inet f i { type filter hook input priority 0; }; add rule inet f i tcp dport 3339 drop'
expect "filtered" "ufw allow 3339/tcp" on pupil ttt doctor 10.1.0.1
