# shellcheck shell=bash
# Sourced by every command: goes to the project's root, and defines the `need_…` functions that find or install tools.
# It keeps to what macOS has: bash 3.2 and BSD's tools.
set -euo pipefail
export CALLED_FROM=${CALLED_FROM:-$PWD}
cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/wavelens
WASM=wasm32-unknown-unknown
TRUNK_VERSION=0.21.14
CONDA_RUST_VERSION=1.96.0
# web/build/split.ts names it too.
BINARYEN_VERSION=121
LLVM_LINKS=$PWD/target/llvm-links
# Also keeps Cargo from preferring rustup's clippy to that of the toolchain in front: it does so if this is absent.
PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
PATH=$LLVM_LINKS:$PATH

has() { command -v "$1" >/dev/null; }
step() { printf '==> %s\n' "$*" >&2; }

# fail PROBLEM CURE
fail() {
  printf 'error: %s\n cure: %s\n' "$1" "$2" >&2
  exit 1
}

# first_of NAME_OR_PATH… prints the first program that exists, if any does.
first_of() {
  local name
  for name; do command -v "$name" && return; done
  return 0
}

# install_package "DEBIAN_PACKAGE…" WHAT [SUITE]
install_package() {
  local as_root=(env) packages cure="install it (on Debian: apt-get install $1)"
  read -ra packages <<<"$1"
  [ "$(id -u)" = 0 ] || as_root=(sudo env)
  { has apt-get && has "${as_root[0]}"; } || fail "missing: $2" "$cure"
  step "Installing Debian's $1"
  "${as_root[@]}" apt-get update -qq >&2 || step "Going on with the package lists as they are"
  "${as_root[@]}" DEBIAN_FRONTEND=noninteractive apt-get install -y ${3:+-t "$3"} "${packages[@]}" >&2 ||
    fail "$1 could not be installed" "$cure"
}

# need_program PROGRAM DEBIAN_PACKAGE
need_program() {
  has "$1" || install_package "$2" "\`$1\` on PATH"
}

# need_llvm TOOL DEBIAN_PACKAGE [exactly]
# The tests and tools/ call it TOOL-22. Where it has another name or is not on PATH, a link gives it that one.
# A later release will do, unless its results are what Wavelens is compared with.
need_llvm() {
  local name path version folder places=("$1" "$1"-{23..30}) wanted="22 or later"
  has "$1-22" && return
  [ -z "${3:-}" ] || wanted=22
  # Homebrew, and packages of a second release of LLVM, keep their programs off PATH.
  for folder in {"${HOMEBREW_PREFIX:-/opt/homebrew}",/usr/local}/opt/llvm{@22,} /usr/lib{,64}/llvm{22,/22}; do
    places+=("$folder/bin/$1")
  done
  for name in "${places[@]}"; do
    path=$(command -v "$name") || continue
    # Apple's clang has numbers of its own, and no AMD GPUs.
    version=$("$path" --version 2>/dev/null | sed -nE '/^Apple/d; s/.*version ([0-9]+)\..*/\1/p' | head -n 1) || continue
    if [ "${version:-0}" = 22 ] || { [ "${version:-0}" -gt 22 ] && [ -z "${3:-}" ]; }; then
      mkdir -p "$LLVM_LINKS"
      ln -sf "$path" "$LLVM_LINKS/$1-22"
      return
    fi
  done
  install_package "$2" "\`$1\` of LLVM $wanted"
}

need_rust() {
  has cargo || fail "Rust is missing" "install Rust 1.95 or later from https://rustup.rs"
  need_program cc gcc
}

need_rust_linters() {
  need_rust
  { cargo fmt --version && cargo clippy --version; } >/dev/null 2>&1 && return
  step "Installing rustfmt and clippy"
  rustup component add rustfmt clippy || fail "rustfmt or clippy is missing" "install them as you installed Rust"
}

need_node_modules() {
  # These are the releases that ESLint runs on.
  { has npm && [[ $(node --version) =~ ^v(20\.(19|[2-9][0-9])|22\.(1[3-9]|[2-9][0-9])|2[4-9]|[3-9][0-9])\. ]]; } ||
    fail "Node.js 20.19, 22.13, or 24 or later is missing" "install it, with npm, from https://nodejs.org"
  local installed=web/node_modules/.installed-lock
  cmp -s web/package-lock.json "$installed" && return
  step "Installing the npm packages"
  npm ci --prefix web --ignore-scripts --no-audit --no-fund --loglevel error ||
    fail "the npm packages could not be installed" "check that \`npm ping\` reaches a registry"
  cp web/package-lock.json "$installed"
}

# Sets CHROMIUM, unless the user has.
need_chromium() {
  CHROMIUM=${CHROMIUM:-$(first_of chromium{,-browser} google-chrome{,-stable} \
    {,"$HOME"}/Applications/{Chromium.app/Contents/MacOS/Chromium,"Google Chrome.app/Contents/MacOS/Google Chrome"})}
  [ -n "$CHROMIUM" ] || install_package chromium "Chromium or Chrome, on PATH or named by \$CHROMIUM"
  export CHROMIUM=${CHROMIUM:-$(command -v chromium)}
}

# Sets FIREFOX, unless the user has.
need_firefox() {
  FIREFOX=${FIREFOX:-$(first_of firefox{-esr,} {,"$HOME"}/Applications/Firefox.app/Contents/MacOS/firefox)}
  [ -n "$FIREFOX" ] || install_package firefox-esr "Firefox, on PATH or named by \$FIREFOX"
  export FIREFOX=${FIREFOX:-$(command -v firefox-esr)}
}

# need_python_tool PROGRAM VERSION
need_python_tool() {
  PATH=$PATH:$CACHE/$1/bin
  has "$1" && return
  # Debian has a Python without this module, which a new environment needs.
  python3 -c 'import ensurepip' 2>/dev/null || install_package python3-venv "Python 3 with its \`venv\` module"
  step "Installing $1 into $CACHE"
  { python3 -m venv "$CACHE/$1" && "$CACHE/$1/bin/pip" install --quiet "$1==$2"; } ||
    fail "$1 could not be installed" "run \`pip install $1\`, so that \`$1\` is on PATH"
}

need_python_linters() {
  need_program python3 python3
  need_python_tool ruff 0.17.8
  need_python_tool mypy 2.5.0
}

# Puts Trunk and a Rust that builds for the browser on PATH. Call it in a subshell if native builds follow.
need_wasm() {
  need_rust
  local toolchain=$CACHE/rust-$CONDA_RUST_VERSION-trunk-$TRUNK_VERSION
  # conda-forge comes first: it has every tool at a pinned version, while Trunk would fetch two of them from GitHub.
  if [ ! -e "$toolchain/.done" ] && ! has micromamba && add_wasm_target; then
    need_trunk
    want_binaryen
  else
    need_conda_toolchain "$toolchain"
    need_wasm_bindgen
  fi
}

add_wasm_target() {
  [ -d "$(rustc --print target-libdir --target "$WASM" 2>/dev/null)" ] && return
  step "Adding the $WASM target with rustup"
  has rustup && rustup target add "$WASM"
}

# unpack URL FOLDER
unpack() {
  mkdir -p "$2" && curl -fsSL "$1" | tar -xzf - -C "$2"
}

has_trunk() { [[ $(trunk --version 2>/dev/null) == "trunk ${TRUNK_VERSION%.*}."* ]]; }

# This Trunk downloads wasm-bindgen and wasm-opt by itself.
need_trunk() {
  PATH=$CACHE/trunk/bin:$PATH
  has_trunk && return
  local machine system=unknown-linux-musl
  machine=$(uname -m)
  [ "$(uname)" != Darwin ] || system=apple-darwin
  # Its own build comes first, since its locked dependencies do not compile with GCC 16.
  step "Fetching Trunk $TRUNK_VERSION into $CACHE (once)"
  unpack "https://github.com/trunk-rs/trunk/releases/download/v$TRUNK_VERSION/trunk-${machine/arm64/aarch64}-$system.tar.gz" \
    "$CACHE/trunk/bin" && has_trunk && return
  step "Building it instead (it takes some minutes)"
  cargo install trunk --version "$TRUNK_VERSION" --locked --force --root "$CACHE/trunk" ||
    fail "Trunk could not be built" "put Trunk ${TRUNK_VERSION%.*} on PATH (see https://trunkrs.dev), or set CC to Clang or a GCC before 16"
}

# Its wasm-split makes the first load smaller. The page works without it.
want_binaryen() {
  local name=binaryen-version_$BINARYEN_VERSION system=linux
  [ "$(uname)" != Darwin ] || system=macos
  PATH=$CACHE/$name/bin:$PATH
  [ -x "$CACHE/$name/bin/wasm-split" ] && return
  step "Fetching Binaryen $BINARYEN_VERSION into $CACHE (once)"
  unpack "https://github.com/WebAssembly/binaryen/releases/download/version_$BINARYEN_VERSION/$name-$(uname -m)-$system.tar.gz" \
    "$CACHE" || step "Going on without it"
}

need_conda_toolchain() {
  if [ ! -e "$1/.done" ]; then
    has micromamba || fail "this Rust cannot build for $WASM" \
      "make \`rustup target add $WASM\` work, or install micromamba, with which ./dev fetches a toolchain"
    step "Fetching Rust, Trunk and wasm-opt from conda-forge into $CACHE (once; 2.4 GB)"
    rm -rf "$1"
    micromamba create -y -r "$CACHE/mamba" -p "$1" --override-channels -c conda-forge \
      "rust=$CONDA_RUST_VERSION" "rust-std-$WASM=$CONDA_RUST_VERSION" "trunk=$TRUNK_VERSION" "binaryen=$BINARYEN_VERSION" ||
      fail "the toolchain could not be fetched" "check the connection to conda-forge and the room in $CACHE"
    touch "$1/.done"
  fi
  PATH=$1/bin:$PATH
  export TRUNK_OFFLINE=true
}

need_wasm_bindgen() {
  local root
  root=$CACHE/bindgen-$(cat tools/bindgen/{Cargo.*,src/*} | cksum | cut -d' ' -f1)
  PATH=$root/bin:$PATH
  [ -x "$root/bin/wasm-bindgen" ] && return
  step "Building wasm-bindgen into $CACHE (once)"
  cargo install --locked --path tools/bindgen --root "$root" --target-dir target/bindgen ||
    fail "wasm-bindgen could not be built" "check that Cargo reaches crates.io, and run ./dev setup again"
}

# run_trunk COMMAND [--debug] [TRUNK_OPTION…]
run_trunk() {
  local command=$1 options=(--release) argument
  shift
  for argument; do
    if [ "$argument" = --debug ]; then options[0]=--no-sri; else options+=("$argument"); fi
  done
  need_wasm
  need_node_modules
  need_program xz xz-utils
  trunk "$command" "${options[@]}"
}

# What it takes to feed a shader to a Vulkan driver.
need_shader_tools() {
  need_program python3 python3
  need_program cc gcc
  need_program glslangValidator glslang-tools
  cc -E -x c - <<<'#include <vulkan/vulkan.h>' >/dev/null 2>&1 || install_package libvulkan-dev "the Vulkan headers"
}

# Also Mesa's Vulkan driver for AMD GPUs.
need_radv() {
  need_shader_tools
  # Debian 12 has Mesa 25.0.7 in its backports, if those are enabled.
  local suite=""
  if has apt-cache && [[ $(apt-cache policy) == *bookworm-backports* ]]; then suite=bookworm-backports; fi
  compgen -G '/usr/share/vulkan/icd.d/radeon_icd*.json' >/dev/null ||
    install_package "mesa-vulkan-drivers mesa-drm-shim" "Mesa's RADV driver" "$suite"
  # Only a warning: the driver may be the one that draws this machine's screen.
  local mesa
  mesa=$(dpkg-query -W -f '${Version}' mesa-vulkan-drivers 2>/dev/null || true)
  if [ -n "$mesa" ] && dpkg --compare-versions "$mesa" lt 25; then
    printf 'warning: %s\n   cure: %s\n' "Mesa $mesa is older than 25.0.7, so it lacks the newer GPUs and decides differently" \
      "upgrade mesa-vulkan-drivers and mesa-drm-shim; for a dump, --release unpacks a newer Mesa beside them" >&2
  fi
}
