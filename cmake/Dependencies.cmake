# Finds what the static libraries link to, both for this build and for find_package(bifovea).
# Leaves bifovea_missing empty, or else a message that says what to install.

set(bifovea_missing "")

macro(bifovea_find_package name debian_package)
  find_package(${name} QUIET)
  if(NOT ${name}_FOUND)
    list(APPEND bifovea_missing ${debian_package})
  endif()
endmacro()

# Defines the target bifovea::NAME from a header and the first of some library names.
function(bifovea_find_library name debian_package header)
  string(TOUPPER BIFOVEA_${name} library)
  find_path(${library}_HEADERS ${header})
  find_library(${library} NAMES ${ARGN})
  if(NOT ${library}_HEADERS OR NOT ${library})
    set(bifovea_missing ${bifovea_missing} ${debian_package} PARENT_SCOPE)
  elseif(NOT TARGET bifovea::${name})
    add_library(bifovea::${name} INTERFACE IMPORTED)
    target_include_directories(bifovea::${name} INTERFACE ${${library}_HEADERS})
    target_link_libraries(bifovea::${name} INTERFACE ${${library}})
  endif()
endfunction()

bifovea_find_package(Threads libc6-dev)
bifovea_find_package(OpenCL ocl-icd-opencl-dev)
bifovea_find_package(PNG libpng-dev)
bifovea_find_package(ZLIB zlib1g-dev)
# The archive where there is one, so that a program needs no more libraries to start.
bifovea_find_library(pugixml libpugixml-dev pugixml.hpp libpugixml.a pugixml)
bifovea_find_library(yaml libyaml-dev yaml.h libyaml.a yaml)
bifovea_find_library(jpeg libjpeg-dev jpeglib.h jpeg)
bifovea_find_library(tiff libtiff-dev tiffio.h tiff)
bifovea_find_library(webp libwebp-dev webp/encode.h webp libwebp)
bifovea_find_library(webpdemux libwebp-dev webp/demux.h webpdemux libwebpdemux)

# Gives programs the archive of bifovea::NAME, and those of the libraries after it that exist.
# Distributions do not compile archives for use in a shared library.
function(bifovea_static_in_programs name)
  set(archives "")
  foreach(library ${name} ${ARGN})
    find_library(BIFOVEA_${library}_ARCHIVE lib${library}.a)
    if(BIFOVEA_${library}_ARCHIVE)
      list(APPEND archives ${BIFOVEA_${library}_ARCHIVE})
    endif()
  endforeach()
  get_target_property(shared bifovea::${name} INTERFACE_LINK_LIBRARIES)
  set_property(TARGET bifovea::${name} PROPERTY INTERFACE_LINK_LIBRARIES
               "$<IF:$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>,${archives},${shared}>")
endfunction()

# An archive does not bring what it needs.
if(BIFOVEA_TIFF MATCHES "\\.a$" AND NOT bifovea_missing)
  target_link_libraries(bifovea::tiff INTERFACE bifovea::jpeg bifovea::webp ZLIB::ZLIB)
endif()
if(BIFOVEA_YAML MATCHES "\\.a$" AND NOT bifovea_missing)
  target_compile_definitions(bifovea::yaml INTERFACE YAML_DECLARE_STATIC)
endif()

if(BIFOVEA_STATIC_JPEG AND NOT bifovea_missing)
  bifovea_static_in_programs(jpeg)
  bifovea_static_in_programs(tiff Lerc jbig deflate zstd lzma jpeg webp sharpyuv)
  bifovea_static_in_programs(webp sharpyuv)
  bifovea_static_in_programs(webpdemux webp sharpyuv)
endif()

if(bifovea_missing)
  list(REMOVE_DUPLICATES bifovea_missing)
  list(JOIN bifovea_missing " " bifovea_missing)
  string(PREPEND bifovea_missing
         "bifovea needs libraries that were not found. On Debian or Ubuntu:\n  apt install ")
endif()
