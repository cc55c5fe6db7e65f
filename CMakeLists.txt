cmake_minimum_required(VERSION 3.21)
project(bifovea VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Real-time computer vision on any GPU")

option(BIFOVEA_BUILD_PROGRAM "Build the bifovea command by default" ${PROJECT_IS_TOP_LEVEL})
option(BIFOVEA_BUILD_PYTHON "Build the Python module" OFF)
option(BIFOVEA_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(BIFOVEA_INSTALL "Take part in cmake --install" ${PROJECT_IS_TOP_LEVEL})
option(BIFOVEA_WARNINGS_AS_ERRORS "Fail on a compiler warning" OFF)
option(BIFOVEA_STATIC_JPEG "Give programs static JPEG, TIFF and WebP libraries, whose sonames vary" OFF)
option(BIFOVEA_UNITY "Compile each folder as one file, which is far faster from cold" ON)
option(BIFOVEA_FACE_MODEL "Install and use the built-in face model, which is for research only" ON)

include(GNUInstallDirs)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# A fused multiply-add rounds once, and so would give other bits than on a processor without it.
if(MSVC)
  add_compile_options(/W3 /fp:strict /utf-8 /bigobj /permissive- /Zc:preprocessor)
  add_compile_definitions(NOMINMAX _CRT_SECURE_NO_WARNINGS)
else()
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -ffp-contract=off
                      $<$<BOOL:${MINGW}>:-Wa$<COMMA>-mbig-obj>
                      $<$<BOOL:${BIFOVEA_WARNINGS_AS_ERRORS}>:-Werror>)
endif()

include(cmake/Layers.cmake)
include(cmake/Dependencies.cmake)
if(bifovea_missing)
  message(FATAL_ERROR "${bifovea_missing}")
endif()

# A parent project neither builds the program and the tests nor needs their libraries, but may
# still ask for them.
if(BIFOVEA_BUILD_PROGRAM OR BIFOVEA_BUILD_TESTS OR BIFOVEA_BUILD_PYTHON)
  set(need REQUIRED)
  set(on_request "")
else()
  set(need QUIET)
  set(on_request EXCLUDE_FROM_ALL)
endif()
find_package(CLI11 2.1 ${need})
find_package(nlohmann_json 3.9 ${need})

add_subdirectory(runtime)
add_subdirectory(algorithms)
add_subdirectory(host)
add_subdirectory(models)

# What users link: everything behind <bifovea/...>.
add_library(bifovea INTERFACE)
add_library(bifovea::bifovea ALIAS bifovea)
target_link_libraries(bifovea INTERFACE bifovea_algorithms bifovea_host)

if(CLI11_FOUND AND nlohmann_json_FOUND)
  add_subdirectory(algorithms/reference ${on_request})
  add_subdirectory(bench ${on_request})
  add_subdirectory(host/diagnostics/bench ${on_request})
  add_subdirectory(host/cli ${on_request})
endif()

if(BIFOVEA_BUILD_PYTHON)
  find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
  add_subdirectory(host/python)
endif()

if(SKBUILD)
  include(cmake/Wheel.cmake)
elseif(BIFOVEA_INSTALL)
  include(cmake/Install.cmake)
  if(PROJECT_IS_TOP_LEVEL)
    include(cmake/Debian.cmake)
  endif()
endif()

if(BIFOVEA_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
