# Builds, tests and packages on each system. docs/install.md says what each job's tests cover.
name: build

on:
  push:
    branches: [main]
    tags: ["*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    container:
      image: debian:12
      options: --init # the viewer's tests wait for orphaned processes to go
    steps:
      - run: apt-get update -qq && apt-get install -y -qq git ca-certificates
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: ./dev test
      - run: ./dev build && cd build && cpack
      - uses: actions/upload-artifact@v4
        with:
          name: mote-linux
          path: |
            build/mote*.deb
            build/mote*.tar.gz
          if-no-files-found: error

  windows-zip:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    container:
      image: debian:12
      options: --init
    steps:
      - run: apt-get update -qq && apt-get install -y -qq git ca-certificates
      - uses: actions/checkout@v4
      - run: ./dev windows test
      - uses: actions/upload-artifact@v4
        with:
          name: mote-windows
          path: dist/mote-windows-x64.zip
          if-no-files-found: error

  visual-studio:
    runs-on: windows-2022
    timeout-minutes: 120
    defaults:
      run:
        shell: bash
    env:
      VCPKG_DEFAULT_BINARY_CACHE: ${{ github.workspace }}/build-vcpkg
    steps:
      - run: git config --global core.autocrlf false # the tests compare bytes
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: build-vcpkg
          key: vcpkg-${{ hashFiles('vcpkg.json') }}
      - name: Build
        run: |
          mkdir -p build-vcpkg
          export VCPKG_ROOT=$VCPKG_INSTALLATION_ROOT
          cmake --preset windows -DMOTE_TESTS=ON -DVCPKG_MANIFEST_FEATURES=tests
          cmake --build --preset windows --parallel
      - run: ctest --test-dir build -C Release --parallel 4 --output-on-failure --no-tests=error
      - run: cd build && cpack -C Release
      - uses: actions/upload-artifact@v4
        with:
          name: mote-visual-studio
          path: build/mote-*.zip
          if-no-files-found: error

  macos:
    runs-on: macos-15
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: ./dev test
      - run: ./dev build && cd build && cpack
      - uses: actions/upload-artifact@v4
        with:
          name: mote-macos
          path: build/mote-*.tar.gz
          if-no-files-found: error
