name: test
on: [push, pull_request]

jobs:
  # Debian has the real engines and their content, so here nothing is skipped.
  linux:
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: rustup component add rustfmt clippy
      - run: bash .ci/run

  # Without Debian's packages, the tests on third-party content name themselves as skipped.
  others:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@1.95
      - run: env -u CI cargo test --workspace --locked
        shell: bash
