# shellcheck shell=bash
# What the scripts share. Sourcing it moves to the root of the checkout.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck disable=SC2034  # The scripts that source this use it.
root=$PWD

# shellcheck disable=SC2034  # The scripts that source this use it.
build_packages=(g++ cmake ninja-build ocl-icd-opencl-dev opencl-clhpp-headers libpng-dev
  libjpeg-dev zlib1g-dev libcli11-dev nlohmann-json3-dev libpugixml-dev libyaml-dev
  libtiff-dev libwebp-dev libavdevice-dev libswscale-dev)

say() { printf '== %s\n' "$*" >&2; }

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs those of the named Debian packages that are missing, and says which.
install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    say "This is not Debian or Ubuntu; going on as if you had the equivalents of: $*"
    return
  fi
  local package missing=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *"ok installed"* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  say "Installing ${missing[*]}"
  as_root apt-get update -qq || say "Some package lists could not be refreshed; trying anyway"
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    "${missing[@]}" >/dev/null
}

# Makes build/venv hold what scripts/requirements.txt names.
install_python_tools() {
  ! cmp -s scripts/requirements.txt build/venv/requirements.txt || return 0
  say "Installing the Python tools in build/venv"
  install_packages python3-venv python3-dev &&
    python3 -m venv build/venv &&
    build/venv/bin/pip install --quiet --disable-pip-version-check -r scripts/requirements.txt &&
    cp scripts/requirements.txt build/venv
}

has_intel_gpu() {
  local device
  for device in /sys/bus/pci/devices/*; do
    [[ -r $device/vendor && $(<"$device/vendor") == 0x8086 && $(<"$device/class") == 0x03* ]] && return
  done
  return 1
}

# Configures with the given CMake options, then builds `target`.
build() {
  local target=$1
  shift
  say "Building"
  cmake --preset "${BIFOVEA_PRESET:-release}" --log-level=WARNING "$@" >/dev/null
  cmake --build build --target "$target"
}

# Builds the named targets in build-sanitize/, with ASan and UBSan.
build_sanitized() {
  install_packages "${build_packages[@]}" libboost-test-dev clang libclang-rt-dev llvm
  say "Building with the sanitizers"
  cmake --preset sanitize --log-level=WARNING >/dev/null
  cmake --build build-sanitize --target "$@"
}

# Makes sure that there is a device: Intel's driver for an Intel GPU, and PoCL if there is no other.
install_drivers() {
  if has_intel_gpu; then
    install_packages intel-opencl-icd || say "Intel's OpenCL driver could not be installed"
  fi
  [[ $(build/bin/bifovea devices --json) == *'"id"'* ]] || install_packages pocl-opencl-icd
}
