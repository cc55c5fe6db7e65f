# Finds FFmpeg, which is optional, and sets bifovea_has_ffmpeg. Building takes only its headers: the
# libraries are loaded when a video needs them. CMAKE_PREFIX_PATH picks another installation.
option(BIFOVEA_FFMPEG "Read and write video with FFmpeg's libraries, if they are found" ON)
option(BIFOVEA_STATIC_FFMPEG "Link FFmpeg's archives, for a machine that has no FFmpeg" OFF)

set(bifovea_has_ffmpeg OFF)
if(NOT BIFOVEA_FFMPEG)
  return()
endif()

find_path(BIFOVEA_FFMPEG_HEADERS libavformat/avformat.h PATH_SUFFIXES ffmpeg)
find_library(BIFOVEA_FFMPEG_LIBRARY avformat)
if(NOT BIFOVEA_FFMPEG_LIBRARY OR NOT EXISTS ${BIFOVEA_FFMPEG_HEADERS}/libswscale/swscale.h)
  message(WARNING "FFmpeg was not found, so this build reads no compressed video, BMP or GIF. "
                  "On Debian or Ubuntu:\n  apt install libavdevice-dev libswscale-dev")
  return()
endif()

set(bifovea_has_ffmpeg ON)

# Another prefix may also hold a jpeglib.h, say, that does not match the libjpeg that we link.
set(bifovea_ffmpeg_headers ${BIFOVEA_FFMPEG_HEADERS})
if(NOT WIN32 AND NOT BIFOVEA_FFMPEG_HEADERS IN_LIST CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES)
  set(bifovea_ffmpeg_headers ${CMAKE_CURRENT_BINARY_DIR}/ffmpeg_headers)
  file(MAKE_DIRECTORY ${bifovea_ffmpeg_headers})
  foreach(name avformat avcodec swscale avutil)
    file(CREATE_LINK ${BIFOVEA_FFMPEG_HEADERS}/lib${name} ${bifovea_ffmpeg_headers}/lib${name} SYMBOLIC)
  endforeach()
endif()

cmake_path(GET BIFOVEA_FFMPEG_LIBRARY PARENT_PATH bifovea_ffmpeg_folder)
set(bifovea_ffmpeg_archives "")
if(BIFOVEA_STATIC_FFMPEG)
  find_package(PkgConfig REQUIRED)
  set(ENV{PKG_CONFIG_PATH} ${bifovea_ffmpeg_folder}/pkgconfig)
  pkg_check_modules(ffmpeg REQUIRED QUIET libavdevice libavformat libavcodec libswscale libavutil)
  set(bifovea_ffmpeg_archives ${ffmpeg_STATIC_LDFLAGS})
endif()
