# shellcheck shell=bash
# What packaging/run, tests/run and .ci/run share: installing packages and building. Source it from the top folder.

say() { printf 'ellig: %s\n' "$*" >&2; }

# require PACKAGE...: installs those of these Debian packages that are missing.
require() {
  if ! command -v apt-get >/dev/null; then
    [[ -x build/ellig ]] || say "this needs what Debian calls: $*"
    return
  fi
  local package missing=() sudo=()
  for package; do
    [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || sudo=(sudo)
  say "installing with ${sudo[*]:+sudo }apt-get: ${missing[*]}"
  "${sudo[@]}" apt-get -qq update || say "some package lists are out of date; trying with those"
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends "${missing[@]}"
}

require_build_tools() { require g++ cmake ninja-build pkg-config libcli11-dev libsodium-dev libssl-dev libutf8proc-dev; }

# Prints the address from which this machine's apt gets Debian's packages.
debian_mirror() {
  # shellcheck disable=SC2016  # apt expands it
  local mirror=${DEBIAN_MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)}
  echo "${mirror:?apt knows no Debian mirror here: set DEBIAN_MIRROR}"
}

cores() { nproc 2>/dev/null || getconf _NPROCESSORS_ONLN; }

# configure [OPTION...]: sets up build/, keeping the generator and the options of an earlier `cmake -B build`.
configure() {
  local generator=()
  if [[ ! -f build/CMakeCache.txt ]] && command -v ninja >/dev/null; then generator=(-G Ninja); fi
  cmake -S . -B build --log-level=WARNING "${generator[@]}" "$@"
}

# build FOLDER [TARGET...]
build() { cmake --build "$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(cores)}" ${2:+--target} "${@:2}"; }
