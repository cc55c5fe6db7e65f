# A project of its own:  cmake -S examples -B build-examples -DCMAKE_PREFIX_PATH=PREFIX
cmake_minimum_required(VERSION 3.21)
project(bifovea_examples LANGUAGES CXX)

if(NOT TARGET bifovea::bifovea)
  find_package(bifovea 0.1 REQUIRED)
endif()

function(add_example name)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE bifovea::bifovea ${ARGN})
endfunction()

add_example(stereo)
add_example(faces)
add_example(denoise)
add_example(own_kernel)
add_example(compare_devices bifovea::compare)

find_package(OpenCL REQUIRED)
add_example(opencl_buffer OpenCL::OpenCL)

find_package(CUDAToolkit QUIET)
if(TARGET CUDA::cudart_static)
  add_example(cuda_stream CUDA::cudart_static)
else()
  message(STATUS "Leaving out cuda_stream: the CUDA Toolkit was not found")
endif()

# Debian has OpenCV's CMake package only together with every module, so the files are sought.
find_path(opencv_headers opencv2/calib3d.hpp PATH_SUFFIXES opencv4)
foreach(module core calib3d imgcodecs)
  find_library(opencv_${module} opencv_${module})
endforeach()
if(opencv_headers AND opencv_calib3d AND opencv_imgcodecs)
  add_example(opencv_mat ${opencv_core} ${opencv_calib3d} ${opencv_imgcodecs})
  target_include_directories(opencv_mat SYSTEM PRIVATE ${opencv_headers})
else()
  message(STATUS "Leaving out opencv_mat: OpenCV 4 was not found")
endif()
