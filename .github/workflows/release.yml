# Builds the binaries and wheels of a tag, and attaches them to a draft release. It publishes to no registry.
name: Release

on:
  push:
    tags: ["v*.*.*"]

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@11bd71901bbe5b1630ceea73d27597364c9af683 # v4.2.2
        with:
          fetch-depth: 0
      - run: .ci/release.sh

  build:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu, wheel: --zig }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu, wheel: --zig }
          - { runner: macos-latest, target: aarch64-apple-darwin, wheel: "" }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc, wheel: "" }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
      WHEEL_FLAG: ${{ matrix.wheel }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@11bd71901bbe5b1630ceea73d27597364c9af683 # v4.2.2
      - name: Build the command
        run: |
          cargo install --locked --path crates/agentready-cli --root staged --target-dir target
          cp LICENSE-APACHE LICENSE-MIT staged/bin
          mkdir dist
          tar -czf "dist/agentready-$TARGET.tar.gz" -C staged/bin .
      # Zig links against an old glibc, so that the Linux wheels run on old systems.
      - name: Build the wheel
        run: |
          pipx run --spec 'maturin[zig]~=1.17' maturin build --release --locked --out dist \
            --manifest-path bindings/python/Cargo.toml ${WHEEL_FLAG:+"$WHEEL_FLAG"}
      - uses: actions/upload-artifact@ea165f8d65b6e75b540449e92b4886f43607fa02 # v4.6.2
        with:
          name: ${{ matrix.target }}
          path: dist

  draft:
    needs: [verify, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@d3f86a106a0bac45b974a628896c90dbdf5c8093 # v4.3.0
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum -- *.tar.gz *.whl >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --notes "See CHANGELOG.md." -- *
