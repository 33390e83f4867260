name: test
on: [push, pull_request]

jobs:
  # Debian has the real engines and their content, so here the ignored tests run too.
  linux:
    runs-on: ubuntu-latest
    container:
      image: rust:1.95-bookworm
      # One test mounts a small disk to fill it.
      options: --cap-add SYS_ADMIN --security-opt apparmor=unconfined
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: rustup component add rustfmt clippy
      - run: rustup target add wasm32-unknown-unknown
      - run: bash .ci/run

  portability:
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v4
      - run: rustup target add aarch64-unknown-linux-gnu x86_64-pc-windows-gnu wasm32-unknown-unknown
      - run: cargo xtask portability

  # Nothing is installed here, so a test that needs more than Rust and is not marked as ignored fails.
  others:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@1.95
      - run: cargo test --workspace --locked
