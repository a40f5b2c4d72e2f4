# Builds, tests and packages arclight on the three systems. It has been linted, but never run.
name: build

on: [push, pull_request]

permissions:
  contents: read

env:
  NODE_VERSION: 26

# No job waits for another's tests, so one that fails hides nothing of the others.
jobs:
  linux:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 90
    steps:
      - run: apt-get update && apt-get install -y bzip2 ca-certificates curl git libatomic1 make
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # for the test of the releases
      - run: git config --global --add safe.directory "$PWD"
      - uses: actions/setup-node@v7
        with:
          node-version: ${{ env.NODE_VERSION }}
      - uses: mamba-org/setup-micromamba@v3
      - run: .ci/run
        env:
          SKIP_CONFORMANCE: 1 # its reference pictures are kept outside the project

  # The Windows zip and the npm package are cross-built, which needs Debian 12.
  packages:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 45
    steps:
      - run: apt-get update && apt-get install -y ca-certificates git make
      - uses: actions/checkout@v7
      - run: git config --global --add safe.directory "$PWD"
      - run: make setup-ports
      - run: make windows wasm deb dist
      - uses: actions/upload-artifact@v7
        with:
          name: packages
          if-no-files-found: error
          path: |
            build/*.deb
            build/*.tar.gz
            build/windows/*.zip
            build/wasm/*.tgz

  windows:
    needs: packages
    runs-on: windows-latest
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          name: packages
          path: build
      - uses: actions/setup-python@v7
        with:
          python-version: "3.14"
      - uses: actions/setup-node@v7
        with:
          node-version: ${{ env.NODE_VERSION }}
      - run: unzip -j build/windows/*.zip '*/arclight.exe' -d build
      - run: build/arclight.exe check scenes --recursive --golden golden
      - run: pip install numpy pillow pytest
      - run: python -m pytest tests/cli/shader/test_shader_references.py tests/cli/draw/test_gauges.py
      - run: npm install --global ./build/wasm/*.tgz
      - run: arclight check scenes --recursive --golden golden

  macos:
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-15, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.14"
      - run: make setup
      - run: make all libraries
      - run: make test-golden
      - run: pip install numpy pillow pytest
      - run: python -m pytest tests/cli/shader/test_shader_references.py tests/cli/draw/test_gauges.py
      - run: make install DESTDIR="$PWD/build/root"
      - run: tar -C build/root -czf "build/arclight-macos-$(uname -m).tar.gz" .
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.runner }}
          path: build/*.tar.gz
