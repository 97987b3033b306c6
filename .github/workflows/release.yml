name: Release

on:
  push:
    tags: ['v[0-9]*']
  # A run by hand on a branch builds the archives and publishes nothing.
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # With musl the command is static, and so runs on systems that are older than the runner.
          - { runner: ubuntu-latest, target: x86_64-unknown-linux-musl }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    env:
      RUSTUP_TOOLCHAIN: 1.96.0
      TARGET: ${{ matrix.target }}
      BINARY: target/${{ matrix.target }}/release/wavelens${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET" --no-self-update
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y musl-tools
      - run: cargo build --locked --release -p wavelens --target "$TARGET"
      - name: Try the command, whose version must be the tag's
        env:
          TAG: ${{ github.ref_type == 'tag' && github.ref_name || '' }}
        run: .ci/smoke "$BINARY" "${TAG#v}"
      - name: Pack it
        run: |
          name=wavelens-$TARGET
          mkdir "$name" archives
          cp "$BINARY" LICENSE README.md CHANGELOG.md "$name"
          if [ "$RUNNER_OS" = Windows ]; then 7z a "archives/$name.zip" "$name"; else tar -czf "archives/$name.tar.gz" "$name"; fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: archives
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: sha256sum wavelens-* >SHA256SUMS
      # A release that was made on GitHub exists before its tag is pushed.
      - name: Attach the archives to the release
        run: |
          gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1 ||
            gh release create "$GITHUB_REF_NAME" --verify-tag --notes "CHANGELOG.md, in each archive, says what changed."
          gh release upload "$GITHUB_REF_NAME" wavelens-* SHA256SUMS --clobber
