# shellcheck shell=bash disable=SC2034
# What the scripts need from the system, and how they get it. Sourced, not run.

build_packages=(g++ cmake ninja-build nlohmann-json3-dev libcli11-dev libfmt-dev libspdlog-dev libsqlite3-dev
  libsqlitecpp-dev libssl-dev libutf8proc-dev libcsv-dev libicu-dev libminizip-dev zlib1g-dev libpugixml-dev
  libqrcodegencpp-dev libncurses-dev liblemon-dev libseccomp-dev libjs-codemirror)
test_packages=(catch2 iproute2 nftables procps util-linux python3:python3 java:default-jdk-headless node:nodejs npm:npm
  tmux:tmux browsers fonts-dejavu-core
  openssl:openssl man:man-db zsh:zsh bwrap:bubblewrap)
lint_packages=(ccache clang-format-19 clang-tidy-22 shellcheck git mypy:mypy)
# With build_packages, from which come the header-only libraries, ICU's tables and the notices.
windows_packages=(g++-mingw-w64-x86-64-posix libz-mingw-w64-dev lld llvm catch2 dpkg-dev make perl tcl npm:npm)

is_installed() {
  [[ $(dpkg-query -W -f='${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

# The version that apt would install, or nothing. `apt-cache show` also succeeds for a name that is only mentioned.
candidate() {
  LC_ALL=C apt-cache policy "$1" | sed -n 's/^ *Candidate: \([0-9].*\)/\1/p'
}

as_root() {
  if ((EUID == 0)); then
    "$@"
  elif command -v sudo >/dev/null; then
    sudo "$@"
  else
    echo "This needs root, and there is no sudo. Ask an administrator to run: $*" >&2
    return 1
  fi
}

has_boost() {
  local version
  version=$(sed -n 's/^#define BOOST_VERSION //p' /usr/include/boost/version.hpp 2>/dev/null)
  ((${version:-0} >= 108100))
}

# Debian 12's default Boost is too old, so it has a second one.
boost_package() {
  if dpkg --compare-versions "$(candidate libboost-dev)" ge 1.81; then echo libboost-dev; else echo libboost1.81-dev; fi
}

# Ubuntu has the browsers only as snaps, which the tests cannot drive. There, tests/needs skips the tests of the pages
# unless the user has installed a browser some other way.
missing_browsers() {
  [[ $(sed -n 's/^ID=//p' /etc/os-release) == debian ]] || return 0
  local browser
  for browser in chromium chromium-headless-shell firefox-esr; do
    command -v "$browser" >/dev/null || echo "$browser"
  done
}

# Installs those of the named Debian packages that are missing. "boost" stands for Boost 1.81 or newer, "browsers" for
# Chromium and Firefox, and COMMAND:PACKAGE for a package that is needed only if the command is not there already.
ensure_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "This is not a Debian system, so nothing is installed for you. You need the equivalents of:" >&2
    local wanted=("${@/#boost/libboost-dev (1.81 or newer)}")
    echo "  ${wanted[*]/#browsers/chromium firefox-esr}" >&2
    return 0
  fi
  local package missing=()
  for package; do
    if [[ $package == boost ]]; then
      has_boost || missing+=(boost)
    elif [[ $package == browsers ]]; then
      mapfile -t -O "${#missing[@]}" missing < <(missing_browsers)
    elif [[ $package == *:* ]]; then
      command -v "${package%:*}" >/dev/null || missing+=("${package#*:}")
    else
      is_installed "$package" || missing+=("$package")
    fi
  done
  ((${#missing[@]})) || return 0

  echo "Installing: ${missing[*]}" >&2
  as_root apt-get update -qq >&2
  missing=("${missing[@]/#boost/$(boost_package)}")
  if ! as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends --no-remove \
    "${missing[@]}" </dev/null >&2; then
    echo "Could not install them. If apt would have to remove something (an older Boost, say), that is for you" >&2
    echo "to decide. Run: sudo apt-get install ${missing[*]}" >&2
    return 1
  fi
}

# Installing these would start their services, so they are only unpacked, into .cache/tools/.
ensure_test_servers() {
  [[ -e .cache/tools/unpacked ]] && return
  command -v apt-get >/dev/null || { echo "The tests also need nginx, with its stream module, and promtool." >&2 && return; }
  echo "Unpacking nginx and promtool into .cache/tools/" >&2
  mkdir -p .cache/tools
  as_root apt-get update -qq >&2
  local promtool=prometheus archive
  if [[ -n $(candidate promtool) ]]; then promtool=promtool; fi
  (cd .cache/tools && apt-get download -qq -o APT::Sandbox::User=root nginx libnginx-mod-stream "$promtool")
  for archive in .cache/tools/*.deb; do dpkg -x "$archive" .cache/tools && rm "$archive"; done
  touch .cache/tools/unpacked
}

# The browser tests and the JavaScript linters.
ensure_node_modules() {
  cmp -s package-lock.json node_modules/.installed && return
  echo "Installing the packages of package.json into node_modules/" >&2
  npm ci --ignore-scripts --loglevel=error >&2
  cp package-lock.json node_modules/.installed
}
