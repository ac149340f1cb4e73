#!/usr/bin/env bash
# usage: sudo tests/install/chroots.sh [deb] [tarball] [clone] [test]
# DEBIAN=trixie tries Debian 13 instead of 12, for which the package of "deb" must be built there.
# Tries each way of installing in a fresh minimal Debian, with a whole game from a terminal, a browser and a starter.
# Run scripts/package and scripts/test first. "clone" and "test" are the README's two commands, on what is committed.
set -euo pipefail
cd "$(dirname "$0")/../.."
[[ -n ${TTT_OWN_MOUNTS:-} ]] || TTT_OWN_MOUNTS=1 exec unshare --mount --pid --fork --kill-child --mount-proc "$0" "$@"
(($#)) || set -- deb tarball clone test

work=$(mktemp -d /var/tmp/ttt-chroots-XXXXXX)
chmod 755 "$work"
trap 'umount --recursive --quiet "$work"/*/{proc,dev} || true; rm -rf --one-file-system "$work"' EXIT
# shellcheck disable=SC2016 # apt expands it.
mirror=$(apt-get indextargets --format '$(REPO_URI)' "Codename: $(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)" | sed -n 1p)
debootstrap --variant=minbase "${DEBIAN:-bookworm}" "$work/base" "$mirror" >/dev/null

new_machine() {
  root=$work/$1
  cp -a "$work/base" "$root"
  # It reaches package mirrors in whatever way this machine does.
  cp /etc/hosts "$root/etc/"
  if [[ -d /usr/local/share/ca-certificates ]]; then cp -r /usr/local/share/ca-certificates "$root/usr/local/share/"; fi
  mount -t proc none "$root/proc"
  mount --rbind /dev "$root/dev"
  chroot "$root" useradd --create-home pat
}

as_pat() { chroot --userspec=pat:pat "$root" env --chdir=/home/pat HOME=/home/pat LOGNAME=pat "$@"; }

apt_install() { chroot "$root" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null; }

# play_everything TTT...    Given the command that runs ttt on the machine.
play_everything() {
  as_pat "$@" new python
  TTT_ROOT=$root node tests/install/play.js "$@"
}

for way; do
  echo "== $way"
  case $way in
    deb)
      new_machine deb
      cp build/packages/ttt_*.deb "$root/tmp/ttt.deb"
      apt_install /tmp/ttt.deb
      play_everything ttt
      chroot "$root" dpkg --purge ttt
      ;;
    tarball)
      new_machine tarball
      tar -xzf build/packages/ttt-*.tar.gz -C "$root/home/pat" --strip-components=2 --wildcards '*/bin/ttt'
      play_everything ./ttt
      ;;
    clone)
      new_machine clone
      apt_install sudo git
      echo 'pat ALL=(ALL) NOPASSWD: ALL' >"$root/etc/sudoers.d/pat"
      git clone --quiet --bare . "$root/srv/ttt.git" --no-hardlinks
      chroot "$root" chown -R pat /srv/ttt.git
      as_pat git clone --quiet file:///srv/ttt.git
      SECONDS=0
      as_pat ttt/scripts/play --version 2>"$work/log" || { cat "$work/log" && exit 1; }
      echo "Ready to play after $SECONDS s"
      play_everything ttt/scripts/play
      ;;
    test) as_pat ttt/scripts/test ;;
    *) echo "There is no way called $way." >&2 && exit 2 ;;
  esac
done
