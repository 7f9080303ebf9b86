# shellcheck shell=bash
# What the scripts of this folder share. Source it from the top of the repository.

# These scripts build from clean, so incremental data and debug information would only cost time.
export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=0
# This setting is the test profile's, so the lints and the page reuse the tests' procedural macros.
export CARGO_PROFILE_DEV_DEBUG_ASSERTIONS=false
# `built` is Cargo's target folder, for the script that sources this one.
# shellcheck disable=SC2034
built=$(realpath -m "${CARGO_TARGET_DIR:-target}")

# Installs those of the named Debian packages that are missing.
need_packages() {
  local missing=() as_root package
  for package; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  as_root=$([ "$(id -u)" = 0 ] || echo sudo)
  $as_root apt-get update -qq
  $as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}
