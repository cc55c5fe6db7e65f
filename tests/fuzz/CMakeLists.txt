# One program for all targets, since linking under the sanitizers is slow. See scripts/fuzz.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(bifovea_fuzz EXCLUDE_FROM_ALL ${sources})
target_link_libraries(bifovea_fuzz PRIVATE bifovea_bench_files nlohmann_json::nlohmann_json ZLIB::ZLIB)
target_link_options(bifovea_fuzz PRIVATE -fsanitize=fuzzer)

# The tests of host code, for the sanitized build. They need neither the program nor the workloads.
file(GLOB host_tests CONFIGURE_DEPENDS ../io/*.cpp)
list(APPEND host_tests ../faces/cascade_file_test.cpp ../faces/sparse_format_test.cpp
     ../motion/tracker_test.cpp ../runtime/cache_test.cpp ../runtime/choice_test.cpp
     ../tuning/file_test.cpp)
set(support bombs cascade_xml cascades devices faulty_device faulty_queue files guards ledger
    process sparse_examples wall_scene)
list(TRANSFORM support REPLACE ".+" "../support/\\0.cpp")
add_executable(bifovea_host_tests EXCLUDE_FROM_ALL ../main.cpp ${host_tests} ${support})
# Or clang-tidy would read each of these files twice.
set_target_properties(bifovea_host_tests PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
# Only the product's code is checked, as the tests compile several times as fast without.
target_compile_options(bifovea_host_tests PRIVATE -O0 -fno-sanitize=all)
target_compile_definitions(bifovea_host_tests PRIVATE BIFOVEA_SOURCES="${PROJECT_SOURCE_DIR}")
target_link_libraries(bifovea_host_tests PRIVATE bifovea_bench_files bifovea_reference bifovea::jpeg
                      nlohmann_json::nlohmann_json Boost::unit_test_framework)
