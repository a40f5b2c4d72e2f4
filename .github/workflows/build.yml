# Builds, tests and packages arclight on the three systems. It has been linted, but never run.
name: build

on: [push, pull_request]

permissions:
  contents: read

jobs:
  # This also cross-builds the Windows zip and the npm package, which need Debian 12.
  linux:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 90
    steps:
      - run: apt-get update && apt-get install -y bzip2 ca-certificates curl git make
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # for the test of the last release
      - run: git config --global --add safe.directory "$PWD"
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
      - run: make deb dist
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          if-no-files-found: error
          path: |
            build/*.deb
            build/*.tar.gz
            build/windows/*.zip
            build/wasm/*.tgz

  windows:
    needs: linux
    runs-on: windows-latest
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: packages
          path: build
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: unzip -j build/windows/*.zip '*/arclight.exe' -d build
      - run: build/arclight.exe check scenes --recursive --golden golden
      - run: pip install numpy pillow pytest
      - run: python -m pytest tests/cli/test_shader_references.py tests/cli/test_gauges.py
      - run: npm install --global ./build/wasm/*.tgz
      - run: arclight check scenes --recursive --golden golden

  macos:
    strategy:
      matrix:
        runner: [macos-15, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: make setup
      - run: make all libraries
      - run: make test-golden
      - run: pip install numpy pillow pytest
      - run: python -m pytest tests/cli/test_shader_references.py tests/cli/test_gauges.py
      - run: make install DESTDIR="$PWD/build/root"
      - run: tar -C build/root -czf "build/arclight-macos-$(uname -m).tar.gz" .
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: build/*.tar.gz
