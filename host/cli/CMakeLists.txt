file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(bifovea_cli ${sources})
set_target_properties(bifovea_cli PROPERTIES OUTPUT_NAME bifovea)
target_compile_definitions(bifovea_cli PRIVATE BIFOVEA_VERSION="${PROJECT_VERSION}")
target_link_libraries(bifovea_cli PRIVATE bifovea_bench bifovea_bench_files CLI11::CLI11
                      nlohmann_json::nlohmann_json)
bifovea_belongs_to(bifovea_cli host)
bifovea_uses_platform(bifovea_cli)
