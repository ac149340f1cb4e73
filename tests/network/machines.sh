# shellcheck shell=bash
# Sourced by a test whose first argument is the programs' folder. It runs the test again inside namespaces of its own,
# so that nothing reaches a real network and nothing is left behind.

if [[ -z ${TTT_IN_NAMESPACES:-} ]]; then
  isolate=(unshare --net --mount --pid --fork --kill-child --mount-proc)
  ((EUID == 0)) || isolate+=(--map-root-user)
  TTT_IN_NAMESPACES=1 exec "${isolate[@]}" bash "$0" "$@"
fi
mount -t tmpfs none /run
PATH=$1:$PATH:/usr/sbin:/sbin
HOME=/run/home
unset XDG_DATA_HOME XDG_STATE_HOME
cables=0

on() { ip netns exec "$@"; }

add_machine() {
  for machine; do
    ip netns add "$machine"
    on "$machine" ip link set lo up
  done
}

# add_cable MACHINE ADDRESS MACHINE ADDRESS
add_cable() {
  local name=cable$((++cables))
  ip link add "$name" netns "$1" type veth peer name "$name" netns "$3"
  while (($#)); do
    on "$1" ip address add "$2" dev "$name"
    on "$1" ip link set "$name" up
    shift 2
  done
}

# start_server MACHINE FLAG...    Returns once it is listening.
start_server() {
  local output
  exec {output}< <(on "$1" ttt-server --log-level error "${@:2}")
  read -r -u "$output"
}

count_servers() { echo "found $(on "$1" ttt servers | grep -c ':[0-9]')."; }

# expect WHAT PATTERN COMMAND...
expect() {
  local output
  output=$("${@:3}" 2>&1) || true
  if grep -qF -- "$2" <<<"$output"; then
    echo "ok: $1"
  else
    printf 'FAILED: %s. Wanted "%s" in:\n%s\n' "$1" "$2" "$output"
    exit 1
  fi
}
