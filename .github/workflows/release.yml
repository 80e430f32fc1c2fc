# A tag such as v0.2.0 makes a release, with a download and its checksum for each system.
name: Release

on:
  push:
    tags: ["v[0-9]+.*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: gh release create "$GITHUB_REF_NAME" --draft --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}

  download:
    needs: release
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-2025, target: x86_64-pc-windows-msvc, flags: "-C target-feature=+crt-static" }
          - { os: macos-15, target: universal-apple-darwin, flags: "" }
          # The oldest, so that its C library is old enough for most desktops.
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu, flags: "" }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: taiki-e/upload-rust-binary-action@v1
        with:
          bin: pirc
          target: ${{ matrix.target }}
          locked: true
          include: LICENSE,README.md
          checksum: sha256
          token: ${{ github.token }}
        env:
          RUSTFLAGS: ${{ matrix.flags }}
          # It spares the Windows build an assembler.
          AWS_LC_SYS_PREBUILT_NASM: "1"
