# shellcheck shell=bash
# What .ci/run and scripts/check_all share: a machine on which no check has to be skipped.

# shellcheck disable=SC2154  # common.sh has been sourced.
install_packages "${build_packages[@]}" libopencv-calib3d-dev libopencv-imgcodecs-dev \
  libopencv-objdetect-dev libopencv-video-dev opencv-data ffmpeg pocl-opencl-icd \
  intel-opencl-icd oclgrind binutils clang python3 python3-venv ccache

# scripts/check_packages builds four times more, from copies of the sources. For ccache to hit, all
# that is not in those copies must lie outside the checkout, nanobind too.
install_python_tools
nanobind=$(mktemp -d)
trap 'rm -r "$nanobind"' EXIT
cp -r build/venv/lib/python3*/site-packages/nanobind/. "$nanobind"
export BIFOVEA_NANOBIND=$nanobind/cmake
CCACHE_BASEDIR=$(pwd -P)
export CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_BASEDIR CCACHE_NOHASHDIR=1
# Where no locale is set, Python sets one for the builds that it starts.
export CCACHE_SLOPPINESS=locale

# Without the Toolkit, NVIDIA's own wheels have NVRTC and the two headers.
if [[ ! -f ${CUDA_HOME:-/usr/local/cuda}/include/nvrtc.h ]]; then
  say "Installing NVRTC in build/cuda"
  python3 -m venv build/cuda
  build/cuda/bin/pip install --quiet 'nvidia-cuda-nvrtc==13.0.*' 'nvidia-cuda-runtime==13.0.*'
  CUDA_HOME=$(echo "$PWD"/build/cuda/lib/python3*/site-packages/nvidia/cu13)
  export CUDA_HOME LD_LIBRARY_PATH=$CUDA_HOME/lib
fi

export BIFOVEA_PRESET=ci BIFOVEA_TEST_ALL=1
