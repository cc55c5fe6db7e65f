add_executable(bifovea_kernel_variants kernel_variants.cpp)
target_link_libraries(bifovea_kernel_variants PRIVATE bifovea::bifovea)

find_path(BIFOVEA_CUDA_HEADERS nvrtc.h HINTS ENV CUDA_HOME /usr/local/cuda PATH_SUFFIXES include)
if(BIFOVEA_CUDA_HEADERS)
  # Built only on request: it needs CUDA 12.4's headers or later.
  add_library(bifovea_cuda_declarations OBJECT EXCLUDE_FROM_ALL cuda_declarations.cpp)
  target_include_directories(bifovea_cuda_declarations SYSTEM PRIVATE ${BIFOVEA_CUDA_HEADERS})
  target_link_libraries(bifovea_cuda_declarations PRIVATE bifovea_runtime)
endif()
