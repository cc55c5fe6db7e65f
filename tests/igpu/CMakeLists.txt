file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(bifovea_count_igpu ${sources})
target_link_libraries(bifovea_count_igpu PRIVATE bifovea_bench bifovea_bench_files OpenCL::OpenCL
                                                 CLI11::CLI11 nlohmann_json::nlohmann_json)
bifovea_compile_by_folder(bifovea_count_igpu)
