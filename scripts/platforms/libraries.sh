# shellcheck shell=bash disable=SC2154  # common.sh sets root.
# The libraries that a released binary holds, as static archives built from Debian's sources. Each
# platform (windows, linux or arm) gets a prefix, build/platforms/PLATFORM.

platforms=$root/build/platforms

# conda_prefix FOLDER ARGUMENT...
conda_prefix() {
  local folder=$1
  shift
  [[ ! -d $folder/conda-meta ]] || return 0
  command -v micromamba >/dev/null || { say "This needs micromamba: see mamba.readthedocs.io"; exit 1; }
  CONDA_OVERRIDE_WIN=10 micromamba create --yes --quiet --prefix "$folder" --override-channels \
    -c conda-forge "$@" >&2
}

# Installs the compiler, and sets `tools` to what the names of its programs start with.
choose_compiler() {
  case $1 in
    windows) install_packages g++-mingw-w64-x86-64-posix && tools=x86_64-w64-mingw32- ;;
    arm) install_packages g++-aarch64-linux-gnu && tools=aarch64-linux-gnu- ;;
    linux)
      conda_prefix "$platforms/manylinux" gxx_linux-64=13 sysroot_linux-64=2.28
      tools=$platforms/manylinux/bin/x86_64-conda-linux-gnu-
      # Or every binary would seek its libraries in this folder.
      sed -i 's/%{!static:-rpath [^}]*}//' "$("${tools}gcc" -print-file-name=specs)"
      ;;
  esac
}

# library PACKAGE RECIPE ARGUMENT...  Once, in a folder of its own, with `source` set. The
# sources are those of `suite`, or of Debian 12.
library() {
  local package=$1 notice=$prefix/notices/$1 source work
  shift
  [[ ! -f $notice ]] || return 0
  say "Building $package for $platform"
  source=$(source_of "$package" "${suite:-bookworm}")
  work=$prefix/work/$package
  rm -rf "$work"
  mkdir -p "$work"
  bash -ec "$(declare -f; declare -p root prefix platform tools source); cd \"\$0\"; \"\$@\"" \
    "$work" "$@" >"$work/log" 2>&1 || { tail -n 30 "$work/log"; exit 1; }
  cp "$source/debian/copyright" "$notice"
  rm -rf "$work"
}

by_cmake() {
  cmake -S "$source" -B . -G Ninja --toolchain "$root/cmake/toolchains/$platform.cmake" \
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_INSTALL_LIBDIR:PATH=lib \
    -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF -DCMAKE_POSITION_INDEPENDENT_CODE=ON "$@"
  cmake --build . --target install
}

# Debian's copy lacks the files that its CMake build wants on Windows.
zlib_by_make() {
  cp -r "$source/." .
  CHOST=${tools%-} CFLAGS='-O3 -fPIC' ./configure --static --prefix="$prefix"
  make -j"$(nproc)" libz.a
  install -Dt "$prefix/lib" libz.a
  install -Dt "$prefix/include" zlib.h zconf.h
}

loader_by_make() {
  cp -r "$source/." .
  ./bootstrap
  ./configure --host="$(basename "${tools%-}")" CC="${tools}gcc" CPPFLAGS="-I$prefix/include" \
    --enable-official-khronos-headers --enable-static --disable-shared --with-pic
  make stamp-generator
  make -j"$(nproc)" libOpenCL.la
  install -Dt "$prefix/lib" .libs/libOpenCL.a
}

# Windows gets its loader with a driver. This loads it at the first call, so that we start without.
delay_opencl() {
  { echo EXPORTS; grep -oP '^cl\w+(?=\()' "$prefix/include/CL/cl.h"; } >"$prefix/OpenCL.def"
  "${tools}dlltool" -d "$prefix/OpenCL.def" -D OpenCL.dll -y "$prefix/lib/libOpenCL.a"
}

# Only its own codecs, all under the LGPL, and NVIDIA's decoders, which the driver brings.
ffmpeg_by_make() {
  local system=(--enable-pic --enable-indev=v4l2)
  [[ $platform != windows ]] || system=(--target-os=mingw32 --arch=x86_64 --enable-indev=dshow
    --enable-schannel '--enable-protocol=tls,https' --enable-w32threads)
  PKG_CONFIG_PATH=$prefix/lib/pkgconfig "$source/configure" --prefix="$prefix" \
    --cross-prefix="$tools" --target-os=linux --arch=x86_64 --pkg-config=pkg-config \
    --extra-cflags="-I$prefix/include" --extra-ldflags="-L$prefix/lib" --disable-everything \
    --disable-{autodetect,programs,doc,debug,avfilter,swresample} --enable-{zlib,ffnvcodec,nvdec} \
    --enable-decoder={h264,hevc,vp8,vp9,av1,mpeg4,msmpeg4v2,msmpeg4v3,mpeg1video,mpeg2video} \
    --enable-{de,en}coder={mjpeg,ffv1,rawvideo,bmp,gif,png} --enable-encoder=mpeg4 \
    --enable-hwaccel={h264,hevc,vp8,vp9,av1}_nvdec \
    --enable-parser={h264,hevc,vp8,vp9,av1,mpeg4video,mpegvideo,mjpeg,bmp,gif,png} \
    --enable-{de,}muxer={mov,matroska,avi,mpegts,nut,gif,image2} --enable-muxer=mp4 \
    --enable-demuxer={mpegps,flv,h264,hevc,m4v,mpegvideo,mjpeg,mpjpeg,ivf,rtsp,rtp,yuv4mpegpipe} \
    --enable-demuxer=image_{bmp,gif,jpeg,png}_pipe --enable-bsf=extract_extradata \
    --enable-protocol={file,pipe,tcp,udp,rtp,http,rtmp} "${system[@]}"
  make -j"$(nproc)" install
  cp "$source/COPYING.LGPLv2.1" "$prefix/notices/LGPL-2.1"
}

# These are only headers, and the same for every platform.
copy_headers() {
  mkdir -p "$prefix"/{include,lib/pkgconfig,share/cmake,notices}
  cp -ru /usr/include/{CL,CLI,nlohmann,ffnvcodec} "$prefix/include"
  cp -ru /usr/share/cmake/{CLI11,nlohmann_json} "$prefix/share/cmake"
  ln -sfn /usr/include/boost "$prefix/include/boost"
  printf 'Name: ffnvcodec\nDescription: Headers\nVersion: %s\n' \
    "$(pkg-config --modversion ffnvcodec)" >"$prefix/lib/pkgconfig/ffnvcodec.pc"
  local package
  for package in opencl-clhpp-headers libcli11-dev nlohmann-json3-dev libffmpeg-nvenc-dev; do
    cp "/usr/share/doc/$package/copyright" "$prefix/notices/$package"
  done
  [[ $platform != windows ]] || cp /usr/share/doc/mingw-w64-common/copyright "$prefix/notices/mingw-w64"
}

# GCC 12.2 makes a path from a string byte by byte, though it turns one into a string as UTF-8. This
# copy of its header reads UTF-8 too, as later versions do.
mend_path_header() {
  local header
  header=$(dirname "$("${tools}g++-posix" -print-libgcc-file-name)")/include/c++/bits/fs_path.h
  mkdir -p "$prefix/mended/bits"
  sed 's/struct _UCvt : std::codecvt<wchar_t, char, std::mbstate_t>/struct _UCvt : std::codecvt_utf8_utf16<wchar_t>/' \
    "$header" >"$prefix/mended/bits/fs_path.h"
  touch -r "$header" "$prefix/mended/bits/fs_path.h"
}

build_libraries() {
  local platform=$1 prefix=$platforms/$1 tools
  install_packages "${build_packages[@]}" libboost-test-dev make nasm pkg-config ccache \
    libffmpeg-nvenc-dev ruby autoconf automake libtool
  choose_compiler "$platform"
  copy_headers
  [[ $platform != windows ]] || mend_path_header
  library zlib zlib_by_make
  library libpng1.6 by_cmake -DPNG_{SHARED,TESTS,EXECUTABLES}=OFF
  library libjpeg-turbo by_cmake -D{ENABLE_SHARED,WITH_TURBOJPEG}=OFF
  library libwebp by_cmake \
    -DWEBP_BUILD_{ANIM_UTILS,CWEBP,DWEBP,GIF2WEBP,IMG2WEBP,VWEBP,WEBPINFO,WEBPMUX,LIBWEBPMUX,EXTRAS}=OFF
  # The toolchain confines CMake's searches to the prefix, where libtiff would not find libm.
  local maths=()
  [[ $platform == windows ]] || maths=(-DCMath_HAVE_LIBC_POW=ON -DCMAKE_C_STANDARD_LIBRARIES=-lm)
  # JBIG-KIT is under the GPL.
  library tiff by_cmake "${maths[@]}" \
    -D{jbig,lerc,libdeflate,lzma,zstd,cxx,tiff-{tools,tests,contrib,docs}}=OFF
  library pugixml by_cmake
  library libyaml by_cmake
  if [[ $platform == windows ]]; then delay_opencl; else suite=trixie library ocl-icd loader_by_make; fi
  [[ $platform == arm ]] || library ffmpeg ffmpeg_by_make
}
