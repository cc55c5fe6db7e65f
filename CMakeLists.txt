cmake_minimum_required(VERSION 3.21)
project(bifovea VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Real-time computer vision on any GPU")

option(BIFOVEA_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(BIFOVEA_WARNINGS_AS_ERRORS "Fail on a compiler warning" OFF)
option(BIFOVEA_STATIC_JPEG "Link libjpeg statically: its soname differs between distributions" OFF)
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

# Private headers are included by their path from the root, as "runtime/backend.hpp".
include_directories(${PROJECT_SOURCE_DIR})
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -ffp-contract=off
                    $<$<BOOL:${BIFOVEA_WARNINGS_AS_ERRORS}>:-Werror>)

find_package(JPEG REQUIRED)
if(BIFOVEA_STATIC_JPEG)
  find_library(BIFOVEA_JPEG_ARCHIVE libjpeg.a REQUIRED)
  set_target_properties(JPEG::JPEG PROPERTIES IMPORTED_LOCATION ${BIFOVEA_JPEG_ARCHIVE}
                        IMPORTED_LOCATION_RELEASE ${BIFOVEA_JPEG_ARCHIVE})
endif()

add_subdirectory(runtime)
add_subdirectory(algorithms)
add_subdirectory(host)
add_subdirectory(tests/reference)
add_subdirectory(bench)
add_subdirectory(models)

# What users link: everything behind <bifovea/...>.
add_library(bifovea INTERFACE)
add_library(bifovea::bifovea ALIAS bifovea)
target_link_libraries(bifovea INTERFACE bifovea_algorithms bifovea_host)

if(BIFOVEA_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
