file(GLOB_RECURSE kernel_files CONFIGURE_DEPENDS
     ${PROJECT_SOURCE_DIR}/kernels_cl/* ${PROJECT_SOURCE_DIR}/kernels_cu/*)
set(embed_script ${PROJECT_SOURCE_DIR}/cmake/EmbedKernels.cmake)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/kernel_files.cpp)
add_custom_command(
  OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=${embedded} -P ${embed_script}
  DEPENDS ${kernel_files} ${embed_script}
  VERBATIM)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
if(WIN32)
  list(FILTER sources EXCLUDE REGEX "/platform/posix/")
else()
  list(FILTER sources EXCLUDE REGEX "/platform/windows/")
endif()
add_library(bifovea_runtime STATIC ${sources} ${embedded})
target_compile_features(bifovea_runtime PUBLIC cxx_std_20)
target_include_directories(bifovea_runtime
                           PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(bifovea_runtime PRIVATE OpenCL::OpenCL Threads::Threads ${CMAKE_DL_LIBS})
if(MSVC)
  target_link_libraries(bifovea_runtime PRIVATE delayimp)
  target_link_options(bifovea_runtime INTERFACE /DELAYLOAD:OpenCL.dll)
endif()
bifovea_belongs_to(bifovea_runtime runtime)
bifovea_uses_platform(bifovea_runtime)
