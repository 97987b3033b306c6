name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency: pages

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    # `./dev test` installs Debian's browsers and LLVM 22, which Ubuntu does not have as such packages.
    container:
      # This is the Rust of scripts/common.sh. Another has other lints, and gives the page another size.
      image: rust:1.96.0-bookworm
      # The default is too small for a browser.
      options: --shm-size=1g
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - uses: actions/cache@v5
        with:
          path: |
            /root/.cache/wavelens
            /usr/local/cargo/registry
          key: tools-${{ hashFiles('Cargo.lock', 'scripts/common.sh') }}
      # It leaves the site that it tested in dist/. Firefox refuses to run as root in the runner's home, which is another user's.
      - run: HOME=/root ./dev test
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist

  deploy:
    needs: test
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
