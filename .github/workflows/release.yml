# Builds and tests every platform's files. For a tag, it attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:
    inputs:
      test-data:
        description: The address of a tar archive of the test data; by default the variable TEST_DATA

permissions:
  contents: read

jobs:
  platform:
    runs-on: ubuntu-24.04
    timeout-minutes: 240
    container:
      image: debian:12
      options: --privileged # For bubblewrap.
    strategy:
      fail-fast: false
      matrix:
        check: [wheel, windows, arm, mesa, pocl]
    defaults:
      run:
        shell: bash
    steps:
      - name: Install the tools
        run: apt-get update && apt-get install -y git curl bzip2 ca-certificates python3 python3-venv
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Fetch the test data
        env:
          ADDRESS: ${{ inputs.test-data || vars.TEST_DATA }}
        run: |
          git config --global --add safe.directory "$PWD"
          mkdir -p ../shared/data
          curl --fail --location --output ../data.tar "$ADDRESS"
          tar -xf ../data.tar -C ../shared/data
      - name: Test on Linux
        run: .ci/run
        if: matrix.check == 'wheel'
      - name: Build what the other platforms are compared with
        run: scripts/test -R tiny_
        if: matrix.check != 'wheel'
      - name: Check the platform
        run: scripts/check_platforms ${{ matrix.check }} workflow
      - name: Build the wheels for older Pythons
        if: matrix.check == 'wheel' || matrix.check == 'windows'
        run: scripts/build_wheel build/platforms/dist ${{ matrix.check == 'wheel' && 'linux' || 'windows' }} 3.10 3.11
      - name: Keep FFmpeg's sources, which the LGPL asks to go with its binaries
        if: matrix.check == 'wheel'
        run: cp build/sources/ffmpeg/*.tar.xz build/platforms/dist
      - uses: actions/upload-artifact@v4
        if: matrix.check == 'wheel' || matrix.check == 'windows'
        with:
          name: ${{ matrix.check }}
          path: build/platforms/dist/*.*

  msvc:
    runs-on: windows-2022
    steps:
      - uses: actions/checkout@v4
      - uses: ilammy/msvc-dev-cmd@v1
      - name: Build, and start the program
        shell: cmd
        run: |
          set VCPKG_ROOT=%VCPKG_INSTALLATION_ROOT%
          cmake --preset msvc && cmake --build --preset msvc && build\bin\bifovea devices

  publish:
    if: startsWith(github.ref, 'refs/tags/')
    needs: platform
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY"
