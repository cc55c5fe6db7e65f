if(CMAKE_CROSSCOMPILING)
  include(cross.cmake)
  return()
endif()

set(Boost_USE_STATIC_LIBS ON)
find_package(Boost 1.71 CONFIG REQUIRED COMPONENTS unit_test_framework)
include(${PROJECT_SOURCE_DIR}/cmake/OpenCVModules.cmake)
bifovea_find_opencv_modules(core calib3d imgcodecs imgproc objdetect video)

# Tests may see every layer's private headers, by their paths from the root. Those of a release may
# not, so they come first.
add_subdirectory(released)
foreach(folder . runtime runtime/platform/include algorithms bench host)
  include_directories(${PROJECT_SOURCE_DIR}/${folder})
endforeach()

# The tests compile far faster without optimisation.
file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(bifovea_test_support OBJECT main.cpp ${support_sources})
bifovea_compile_by_folder(bifovea_test_support)
target_compile_options(bifovea_test_support PUBLIC -O0)
set_property(SOURCE support/files.cpp PROPERTY COMPILE_DEFINITIONS
             BIFOVEA_SOURCES="${PROJECT_SOURCE_DIR}")
target_link_libraries(bifovea_test_support
                      PUBLIC bifovea_reference bifovea_bench bifovea_bench_files
                             Boost::unit_test_framework nlohmann_json::nlohmann_json)

include(${PROJECT_SOURCE_DIR}/cmake/Suites.cmake)

# Each Boost suite in the sources becomes one CTest test.
function(bifovea_add_suites program)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  foreach(source IN LISTS ARGN)
    file(STRINGS ${source} lines REGEX "^BOOST_(AUTO|FIXTURE)_TEST_SUITE\\(")
    foreach(line IN LISTS lines)
      string(REGEX REPLACE "^[A-Z_]+\\(([a-z_0-9]+).*" "\\1" suite "${line}")
      if(TARGET ${program})
        bifovea_add_suite(${suite} $<TARGET_FILE:${program}> --run_test=${suite})
      else()
        bifovea_add_suite(${suite} ${CMAKE_COMMAND} -E echo "SKIPPED: ${program} was not built")
      endif()
    endforeach()
  endforeach()
endfunction()

file(GLOB test_sources CONFIGURE_DEPENDS runtime/*.cpp stereo/*.cpp imaging/*.cpp labeling/*.cpp
     motion/*.cpp graphcut/*.cpp faces/*.cpp training/*.cpp saliency/*.cpp io/*.cpp cli/*.cpp
     operations/*.cpp framework/*.cpp bench/*.cpp tuning/*.cpp faults/*.cpp docs/*.cpp)
add_executable(bifovea_tests ${test_sources})
target_link_libraries(bifovea_tests PRIVATE bifovea_test_support bifovea::jpeg OpenCL::OpenCL ZLIB::ZLIB)
bifovea_compile_by_folder(bifovea_tests)
bifovea_add_suites(bifovea_tests ${test_sources})

include(${PROJECT_SOURCE_DIR}/cmake/CodeBlocks.cmake)
bifovea_extract_code_blocks(${PROJECT_BINARY_DIR}/code_blocks)
file(GLOB docs_sources docs/*.cpp)
set_property(SOURCE ${docs_sources} PROPERTY INCLUDE_DIRECTORIES ${PROJECT_BINARY_DIR}/code_blocks)

# These read how much memory a device has free, which other tests would change.
set_tests_properties(runtime_lifetime PROPERTIES RUN_SERIAL ON)

# CI leaves these to scripts/check_all: each repeats a long job hundreds of times.
set_tests_properties(faults_workloads faults_training faults_cuts tuning_candidates
                     PROPERTIES LABELS slow)

# A program of its own, so that the others run where OpenCV's libraries are missing.
file(GLOB opencv_sources CONFIGURE_DEPENDS opencv/*.cpp)
if(TARGET bifovea_opencv)
  add_executable(bifovea_opencv_tests ${opencv_sources})
  target_link_libraries(bifovea_opencv_tests PRIVATE bifovea_test_support bifovea_opencv)
  bifovea_compile_by_folder(bifovea_opencv_tests)
elseif(DEFINED ENV{BIFOVEA_TEST_ALL})
  message(FATAL_ERROR "BIFOVEA_TEST_ALL is set, but OpenCV 4 was not found")
endif()
bifovea_add_suites(bifovea_opencv_tests ${opencv_sources})

file(GLOB soak_sources CONFIGURE_DEPENDS soak/*.cpp)
add_executable(bifovea_soak ${soak_sources})
target_link_libraries(bifovea_soak PRIVATE bifovea_bench bifovea::bifovea CLI11::CLI11)
bifovea_compile_by_folder(bifovea_soak)

add_subdirectory(programs)
add_subdirectory(audit)
add_subdirectory(igpu)
# For clang-tidy; scripts/check_packages builds them against an installation.
add_subdirectory(${PROJECT_SOURCE_DIR}/examples examples EXCLUDE_FROM_ALL)

# Each of pytest's files becomes one CTest test.
if(BIFOVEA_BUILD_PYTHON)
  file(GLOB pytest_files CONFIGURE_DEPENDS python/test_*.py docs/test_*.py)
  foreach(file IN LISTS pytest_files)
    string(REGEX REPLACE ".*/test_(.*)\\.py" "python_\\1" name ${file})
    add_test(NAME ${name} COMMAND ${Python_EXECUTABLE} -m pytest -rs -p no:cacheprovider ${file}
             WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES TIMEOUT 900
                         ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python)
  endforeach()
endif()
add_subdirectory(fuzz)
