name: release
on:
  push:
    tags: ["v*"]

defaults:
  run:
    shell: bash

jobs:
  program:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A program needs the C library that it was built with or a later one, so this one is old.
          - { os: ubuntu-22.04, system: linux-x86_64, program: erdwerk }
          - { os: macos-latest, system: macos-aarch64, program: erdwerk }
          - { os: windows-latest, system: windows-x86_64, program: erdwerk.exe }
    runs-on: ${{ matrix.os }}
    env:
      NAME: erdwerk-${{ github.ref_name }}-${{ matrix.system }}
      PROGRAM: ${{ matrix.program }}
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@1.95
      - run: cargo build --release --locked --package erdwerk
      - name: Gather the files
        run: |
          mkdir "$NAME" archives
          cp -R "target/release/$PROGRAM" README.md ARCHITECTURE.md CHANGELOG.md LICENSE-* docs "$NAME"
      - name: Try the program
        run: |
          "$NAME/$PROGRAM" new trial
          "$NAME/$PROGRAM" check trial --deny-warnings
          "$NAME/$PROGRAM" simulate trial/scenes/dam.scene.toml
      - if: runner.os == 'Windows'
        run: 7z a "archives/$NAME.zip" "$NAME"
      - if: runner.os != 'Windows'
        run: tar czf "archives/$NAME.tar.gz" "$NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: archives

  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@1.95
        with:
          targets: wasm32-unknown-unknown
      - run: cargo xtask web
      - run: cp -R bindings/web/page erdwerk-web && cp LICENSE-* erdwerk-web && zip -r erdwerk-web.zip erdwerk-web
      - uses: actions/upload-artifact@v4
        with:
          name: web
          path: erdwerk-web.zip

  # A draft, so that somebody looks at it before users do.
  draft:
    needs: [program, page]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: archives
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" archives/* --draft --verify-tag --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
