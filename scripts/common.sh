# shellcheck shell=bash
# Sourced by every command: goes to the project's root, and defines the `need_…` functions that install tools.
set -euo pipefail
export CALLED_FROM=${CALLED_FROM:-$PWD}
cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/wavelens
WASM=wasm32-unknown-unknown
TRUNK_VERSION=0.21.14
CONDA_RUST_VERSION=1.96.0
# web/build/split.ts names it too.
BINARYEN_VERSION=121
# Also keeps Cargo from preferring rustup's clippy to that of the toolchain in front: it does so if this is absent.
PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin

has() { command -v "$1" >/dev/null; }
step() { printf '==> %s\n' "$*" >&2; }

# fail PROBLEM CURE
fail() {
  printf 'error: %s\n cure: %s\n' "$1" "$2" >&2
  exit 1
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
  { has npm && [ "$(node -p 'parseInt(process.versions.node)')" -ge 20 ]; } ||
    fail "Node.js 20 or later is missing" "install it, with npm, from https://nodejs.org"
  local installed=web/node_modules/.installed-lock
  cmp -s web/package-lock.json "$installed" && return
  step "Installing the npm packages"
  npm ci --prefix web --ignore-scripts --no-audit --no-fund --loglevel error ||
    fail "the npm packages could not be installed" "check that \`npm ping\` reaches a registry"
  cp web/package-lock.json "$installed"
}

# Sets CHROMIUM, unless the user has.
need_chromium() {
  CHROMIUM=${CHROMIUM:-$(command -v chromium || command -v chromium-browser || command -v google-chrome || true)}
  [ -n "$CHROMIUM" ] || { need_program chromium chromium; CHROMIUM=$(command -v chromium); }
  export CHROMIUM
}

# Sets FIREFOX, unless the user has.
need_firefox() {
  FIREFOX=${FIREFOX:-$(command -v firefox-esr || command -v firefox || true)}
  [ -n "$FIREFOX" ] || { need_program firefox-esr firefox-esr; FIREFOX=$(command -v firefox-esr); }
  export FIREFOX
}

# need_python_tool PROGRAM VERSION
need_python_tool() {
  need_program python3 python3-venv
  PATH=$PATH:$CACHE/$1/bin
  has "$1" && return
  step "Installing $1 into $CACHE"
  { python3 -m venv "$CACHE/$1" && "$CACHE/$1/bin/pip" install --quiet "$1==$2"; } ||
    fail "$1 could not be installed" "run \`pip install $1\`, so that \`$1\` is on PATH"
}

need_python_linters() {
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

# This Trunk downloads wasm-bindgen and wasm-opt by itself.
need_trunk() {
  PATH=$CACHE/trunk/bin:$PATH
  [[ $(trunk --version 2>/dev/null) == "trunk ${TRUNK_VERSION%.*}."* ]] && return
  step "Building Trunk $TRUNK_VERSION into $CACHE (once; it takes some minutes)"
  cargo install trunk --version "$TRUNK_VERSION" --locked --root "$CACHE/trunk" ||
    fail "Trunk could not be built" "put Trunk ${TRUNK_VERSION%.*} on PATH: see https://trunkrs.dev"
}

# Its wasm-split makes the first load smaller. The page works without it.
want_binaryen() {
  local name=binaryen-version_$BINARYEN_VERSION system=linux
  [ "$(uname)" != Darwin ] || system=macos
  PATH=$CACHE/$name/bin:$PATH
  [ -x "$CACHE/$name/bin/wasm-split" ] && return
  step "Fetching Binaryen $BINARYEN_VERSION into $CACHE (once)"
  mkdir -p "$CACHE"
  curl -fsSL "https://github.com/WebAssembly/binaryen/releases/download/version_$BINARYEN_VERSION/$name-$(uname -m)-$system.tar.gz" |
    tar -xzC "$CACHE" || step "Going on without it"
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
  [ -e /usr/include/vulkan/vulkan.h ] || install_package libvulkan-dev "the Vulkan headers"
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
