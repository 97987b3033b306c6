# shellcheck shell=bash
# Tests how common.sh finds tools on other systems. Each case has stand-ins and a few real programs on PATH, and no apt.
set -euo pipefail
common=$(cd "$(dirname "$0")" && pwd)/common.sh
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
system=$scratch/system

new_system() {
  rm -rf "$system"
  mkdir -p "$system/bin" "$system/scripts"
  # The copy takes this folder for the project's root.
  cp "$common" "$system/scripts"
  for program in cat cmp dirname env gzip head id ln mkdir sed tar; do ln -s "$(command -v "$program")" "$system/bin"; done
}

# stand_in PATH SHELL_CODE
stand_in() {
  mkdir -p "$(dirname "$system/$1")"
  # Writing through a link would replace a real program.
  rm -f "$system/$1"
  printf '#!/bin/sh\n%s\n' "$2" >"$system/$1"
  chmod +x "$system/$1"
}

# expect TEXT SHELL_CODE
expect() {
  local said
  said=$(env -i PATH="$system/bin" HOME="$system" HOMEBREW_PREFIX="$system/brew" \
    "$BASH" --norc -c ". '$system/scripts/common.sh'; $2" 2>&1) || true
  [[ $said == *"$1"* ]] && return
  printf 'error: "%s" should say "%s", and said:\n%s\n' "$2" "$1" "$said" >&2
  exit 1
}

# The tool is made up, so that no LLVM of this machine can answer.
llvm="need_llvm llvm-toy llvm-22"
new_system
stand_in bin/llvm-toy 'echo "LLVM (http://llvm.org/):"; echo "  LLVM version 21.1.0"'
expect "of LLVM 22 or later" "$llvm"
stand_in bin/llvm-toy 'echo "Apple clang version 22.0.0"'
expect "of LLVM 22 or later" "$llvm"
stand_in brew/opt/llvm/bin/llvm-toy 'echo "Homebrew LLVM version 23.1.0"'
expect "apt-get install llvm-22" "$llvm exactly"
expect "Homebrew" "$llvm; llvm-toy-22"

new_system
stand_in bin/llvm-toy 'echo "LLVM (http://llvm.org/):"; echo "  LLVM version 22.1.2"'
expect "22.1.2" "$llvm exactly; llvm-toy-22"

new_system
stand_in "Applications/Google Chrome.app/Contents/MacOS/Google Chrome" :
stand_in Applications/Firefox.app/Contents/MacOS/firefox :
expect ".app/Contents/MacOS/" "need_chromium; echo \"\$CHROMIUM\""
expect "Firefox.app" "need_firefox; echo \"\$FIREFOX\""
stand_in bin/firefox :
expect "bin/firefox" "need_firefox; echo \"\$FIREFOX\""

new_system
stand_in bin/npm 'exit 1'
for version in 18.20.4 20.18.3 21.7.0 22.12.0 23.1.0; do
  stand_in bin/node "echo v$version"
  expect "Node.js 20.19" need_node_modules
done
for version in 20.19.0 20.20.2 22.13.0 24.0.0 30.1.0; do
  stand_in bin/node "echo v$version"
  expect "Installing the npm packages" need_node_modules
done

new_system
stand_in bin/python3 'exit 1'
expect "apt-get install python3-venv" "need_python_tool toy 1"

new_system
stand_in bin/uname "[ \$# = 0 ] && echo Darwin || echo arm64"
stand_in bin/cargo 'echo "cargo $*"'
stand_in bin/curl 'exit 22'
expect "cargo install trunk" need_trunk
stand_in release/trunk 'echo "trunk 0.21.14"'
stand_in bin/curl "case \$2 in */trunk-aarch64-apple-darwin.tar.gz) tar -czf - -C '$system/release' trunk ;; esac"
expect "trunk 0.21.14" "need_trunk; trunk --version"
