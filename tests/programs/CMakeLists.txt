add_executable(bifovea_test_alive_at_exit alive_at_exit.cpp)
target_link_libraries(bifovea_test_alive_at_exit PRIVATE bifovea::bifovea)

add_executable(bifovea_test_wrap_cuda wrap_cuda.cpp)
target_link_libraries(bifovea_test_wrap_cuda PRIVATE bifovea::bifovea)

add_library(bifovea_fake_cuda_driver MODULE fake_cuda_driver.cpp)
set_target_properties(bifovea_fake_cuda_driver PROPERTIES PREFIX "" OUTPUT_NAME libcuda SUFFIX .so.1
                      LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/fake_cuda)

foreach(driver faulty_opencl boastful_opencl full_opencl)
  add_library(${driver} MODULE ${driver}.cpp)
  target_include_directories(${driver} SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
  target_link_libraries(${driver} PRIVATE ${CMAKE_DL_LIBS})
  set_target_properties(${driver} PROPERTIES PREFIX ""
                        LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()

add_dependencies(bifovea_tests bifovea_cli bifovea_test_alive_at_exit bifovea_test_wrap_cuda
                 bifovea_fake_cuda_driver faulty_opencl boastful_opencl full_opencl)
