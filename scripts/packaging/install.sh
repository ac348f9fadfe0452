#!/bin/sh
# Installs cub3d for one user, on Linux or macOS. It needs no root, and edits none of your files.
#
#   sh install.sh [--from URL|FOLDER] [--prefix FOLDER]
#
# It writes PREFIX/bin/cub3d, and the web page that `cub3d host` serves into PREFIX/share/cub3d/web.
# PREFIX is ~/.local. To uninstall, remove those two.
set -eu

# scripts/packaging/installer fills these in.
release=''
checksums=''

fail() {
  printf 'Error\n%s\n' "$*" >&2
  exit 1
}

has() {
  command -v "$1" >/dev/null 2>&1
}

target() {
  machine="$(uname -m)"
  case "$machine" in
  arm64) machine=aarch64 ;;
  esac
  case "$(uname -s)" in
  Darwin) echo "$machine-apple-darwin" ;;
  Linux) echo "$machine-unknown-linux-gnu" ;;
  *) echo "$machine-$(uname -s)" ;;
  esac
}

# `fetch FROM TO`
fetch() {
  case "$1" in
  http://* | https://*)
    if has curl; then
      curl --fail --silent --show-error --location --connect-timeout 30 \
        --speed-limit 1 --speed-time 60 --output "$2" "$1"
    elif has wget; then
      wget --no-verbose --tries 1 --timeout 60 --output-document "$2" "$1"
    else
      echo "neither curl nor wget is installed" >&2
      return 1
    fi
    ;;
  *) cp -- "$1" "$2" ;;
  esac
}

checksum_of() {
  if has sha256sum; then sha256sum <"$1"; else shasum --algorithm 256 <"$1"; fi
}

# `attempt CAUSE COMMAND...` leaves what the command prints in $said, or fails with it.
attempt() {
  cause="$1"
  shift
  said="$("$@" 2>&1)" || fail "$cause: $said"
}

# Prints text so that a shell reads it back as one word.
quoted() {
  printf "'%s'" "$(printf '%s' "$1" | sed "s/'/'\\\\''/g")"
}

advise_on_path() {
  found="$(command -v cub3d || true)"
  if [ "$found" = "$bin/cub3d" ]; then
    echo "Run it with \`cub3d\`. If anything looks wrong, run \`cub3d doctor\`."
    return
  elif [ -n "$found" ]; then
    printf '%s\n' "Another cub3d, $found, comes first in your PATH."
  else
    printf '%s\n' "$bin is not in your PATH."
  fi
  line="export PATH=$(quoted "$bin"):\"\$PATH\""
  case "${SHELL:-}" in
  */fish) printf 'To put it first, run:\n\n  fish_add_path %s\n\n' "$(quoted "$bin")" ;;
  */zsh) printf 'To put it first, add this line to ~/.zshrc:\n\n  %s\n\n' "$line" ;;
  */bash) printf 'To put it first, add this line to ~/.bashrc:\n\n  %s\n\n' "$line" ;;
  *) printf 'To put it first, add this line to ~/.profile:\n\n  %s\n\n' "$line" ;;
  esac
  printf '%s\n' "Then open a new terminal. Until then, run $(quoted "$bin/cub3d")."
}

main() {
  from="${release:-$(dirname -- "$0")}"
  prefix="${HOME:+$HOME/.local}"
  while [ $# -gt 0 ]; do
    case "$1:${2:+value}" in
    --from:value) from="$2" ;;
    --prefix:value) prefix="$2" ;;
    *)
      echo "usage: sh install.sh [--from URL|FOLDER] [--prefix FOLDER]" >&2
      exit 2
      ;;
    esac
    shift 2
  done
  case "$prefix" in
  "") fail "HOME is not set; name a folder with --prefix" ;;
  /*) prefix="${prefix%/}" ;;
  *) prefix="$PWD/${prefix%/}" ;;
  esac
  bin="$prefix/bin"
  page="$prefix/share/cub3d/web"
  [ ! -d "$bin/cub3d" ] || fail "$bin/cub3d is a folder; move it away"
  [ ! -e "$page" ] || [ -f "$page/cub3d_bg.wasm" ] || fail "$page is not cub3d's page; move it away"

  entry="$(echo "$checksums" | grep -e "-$(target)\.tar\.xz\$")" ||
    fail "this release has no build for $(target); cub3d can be built from its source"
  archive="${entry##* }"

  attempt "cannot make a temporary folder" mktemp -d
  scratch="$said"
  new_program="$bin/.cub3d.$$"
  new_page="$page.$$"
  trap 'rm -rf "$scratch" "$new_program" "$new_page" 2>/dev/null' EXIT
  trap 'exit 1' HUP INT TERM

  attempt "cannot get $archive from $from" fetch "${from%/}/$archive" "$scratch/archive"
  attempt "cannot take a checksum" checksum_of "$scratch/archive"
  [ "${said%% *}" = "${entry%% *}" ] ||
    fail "$archive has the wrong checksum, so it is damaged or not this release's; nothing was installed"
  attempt "cannot unpack $archive" tar -xJf "$scratch/archive" -C "$scratch"
  unpacked="$scratch/${archive%.tar.xz}"

  # All is copied and tried first, so that a full disk or an old system leaves a working cub3d alone.
  attempt "cannot write in $prefix" mkdir -p "$bin" "${page%/*}"
  attempt "cannot write in $bin" cp "$unpacked/cub3d" "$new_program"
  attempt "cannot write in ${page%/*}" cp -R "$unpacked/web" "$new_page"
  attempt "the program does not run here (on Linux it needs glibc 2.28)" "$new_program" --version
  version="$said"
  mv -f "$new_program" "$bin/cub3d"
  rm -rf "$page"
  mv "$new_page" "$page"

  printf '%s\n' "Installed $version as $bin/cub3d, and its web page in $page."
  advise_on_path
}

# Nothing runs before this line, so a download that breaks off does nothing.
main "$@"
