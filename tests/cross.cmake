# For another platform, one program holds the suites that need no shell and nothing of Linux's own.
# scripts/check_platforms runs it under an emulator, and tests the command from outside.
file(GLOB sources CONFIGURE_DEPENDS support/*.cpp runtime/*.cpp stereo/*.cpp imaging/*.cpp
     labeling/*.cpp motion/*.cpp graphcut/*.cpp faces/*.cpp training/*.cpp saliency/*.cpp io/*.cpp
     operations/*.cpp framework/*.cpp)
list(FILTER sources EXCLUDE REGEX
     "/(process|job_folder|(environment|lifetime|grid_file|intel_advice|video|writing)_test)\\.cpp$")
add_executable(bifovea_tests main.cpp ${sources})
foreach(folder . runtime runtime/platform/include algorithms bench host)
  target_include_directories(bifovea_tests PRIVATE ${PROJECT_SOURCE_DIR}/${folder})
endforeach()
target_compile_options(bifovea_tests PRIVATE -O0)
target_compile_definitions(bifovea_tests PRIVATE BIFOVEA_SOURCES="${PROJECT_SOURCE_DIR}"
                           BOOST_TEST_NO_LIB)
target_link_libraries(bifovea_tests PRIVATE bifovea_reference bifovea_bench bifovea_bench_files
                      nlohmann_json::nlohmann_json bifovea::jpeg OpenCL::OpenCL ZLIB::ZLIB)
bifovea_compile_by_folder(bifovea_tests)

if(WIN32)
  add_library(bifovea_fake_cuda_driver MODULE programs/fake_cuda_driver.cpp)
  target_include_directories(bifovea_fake_cuda_driver PRIVATE ${PROJECT_SOURCE_DIR})
  set_target_properties(bifovea_fake_cuda_driver PROPERTIES PREFIX "" OUTPUT_NAME nvcuda
                        LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/fake_cuda)
endif()
