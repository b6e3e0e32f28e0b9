name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  version:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - name: The tag is the version of both crates
        run: |
          grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
          grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" python/Cargo.toml

  native:
    needs: version
    strategy:
      matrix:
        include:
          # An older Linux, so that the binary asks for an older C library.
          - { os: ubuntu-22.04, name: linux-x86_64, binary: hunt }
          - { os: macos-15, name: macos-arm64, binary: hunt }
          - { os: windows-2025, name: windows-x86_64, binary: hunt.exe }
    runs-on: ${{ matrix.os }}
    steps:
      # The shipped games are built into the binary, and keep their line ends.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup default stable
      - run: cargo build --locked --release
      - run: target/release/hunt check games
      - run: mkdir dist && tar -czf "dist/hunt-$GITHUB_REF_NAME-${{ matrix.name }}.tar.gz" -C target/release ${{ matrix.binary }}
      - uses: actions/upload-artifact@v4
        with:
          name: binary-${{ matrix.name }}
          path: dist

  wheels:
    needs: version
    strategy:
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: PyO3/maturin-action@v1
        with:
          args: --locked --release --manifest-path python/Cargo.toml --out dist
          manylinux: auto
      - run: pip install dist/*.whl && python -c "import hunt"
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.os }}
          path: dist

  page:
    needs: version
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup update stable && rustup default stable && rustup target add wasm32-unknown-unknown
      - run: npm --prefix web run build
      - uses: actions/upload-artifact@v4
        with:
          name: page
          path: web/dist/hunt.html

  draft:
    needs: [native, wheels, page]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY" --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
