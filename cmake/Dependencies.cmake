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
bifovea_find_package(JPEG libjpeg-dev)
bifovea_find_package(ZLIB zlib1g-dev)
# The archive where there is one, so that a program needs no more libraries to start.
bifovea_find_library(pugixml libpugixml-dev pugixml.hpp libpugixml.a pugixml)
bifovea_find_library(yaml libyaml-dev yaml.h libyaml.a yaml)

if(JPEG_FOUND AND NOT TARGET bifovea::jpeg)
  add_library(bifovea::jpeg INTERFACE IMPORTED)
  if(BIFOVEA_STATIC_JPEG)
    # Distributions do not compile the archive for use in a shared library.
    find_library(BIFOVEA_JPEG_ARCHIVE libjpeg.a REQUIRED)
    target_include_directories(bifovea::jpeg INTERFACE ${JPEG_INCLUDE_DIRS})
    target_link_libraries(bifovea::jpeg INTERFACE
      "$<IF:$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>,${BIFOVEA_JPEG_ARCHIVE},JPEG::JPEG>")
  else()
    target_link_libraries(bifovea::jpeg INTERFACE JPEG::JPEG)
  endif()
endif()

if(bifovea_missing)
  list(JOIN bifovea_missing " " bifovea_missing)
  string(PREPEND bifovea_missing
         "bifovea needs libraries that were not found. On Debian or Ubuntu:\n  apt install ")
endif()
