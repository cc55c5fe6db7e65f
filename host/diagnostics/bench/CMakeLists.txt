add_library(bifovea_bench_files STATIC files.cpp)
target_link_libraries(bifovea_bench_files PUBLIC bifovea_results bifovea::bifovea
                      PRIVATE nlohmann_json::nlohmann_json)

add_executable(bifovea_render_samples render_samples.cpp)
target_link_libraries(bifovea_render_samples PRIVATE bifovea_bench bifovea::bifovea)

foreach(target bench_files render_samples)
  bifovea_belongs_to(bifovea_${target} host)
  bifovea_uses_platform(bifovea_${target})
endforeach()

# For the demo, which may build no examples.
add_executable(bifovea_denoise EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/examples/denoise.cpp)
target_link_libraries(bifovea_denoise PRIVATE bifovea::bifovea)
