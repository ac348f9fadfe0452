# This workflow has been checked with actionlint, but has not yet run on GitHub.
name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  CARGO_INCREMENTAL: 0
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component rustfmt,clippy
      - uses: actions/setup-go@v5
        with:
          go-version: stable
          cache: false
      # With actionlint and geckodriver in the PATH, the scripts need no micromamba, which the runners lack.
      - run: |
          go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.7
          printf '%s\n' "$(go env GOPATH)/bin" "$GECKOWEBDRIVER" >> "$GITHUB_PATH"
      # Ubuntu has Chromium only as a snap.
      - run: CHROMIUM="$(command -v google-chrome)" .ci/run

  # A job of its own, since it builds everything once more.
  arm:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: ./scripts/test-arm

  # The tests that need a window or a driver run on Linux only.
  others:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo test --locked --no-fail-fast
      - run: cargo check --locked --no-default-features
