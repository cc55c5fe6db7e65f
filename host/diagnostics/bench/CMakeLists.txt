add_library(bifovea_bench_files STATIC files.cpp)
target_link_libraries(bifovea_bench_files PUBLIC bifovea_results bifovea::bifovea
                      PRIVATE nlohmann_json::nlohmann_json)

foreach(tool render_samples estimate_igpu)
  add_executable(bifovea_${tool} ${tool}.cpp)
  target_link_libraries(bifovea_${tool} PRIVATE bifovea_bench bifovea::bifovea)
endforeach()

foreach(target bench_files render_samples estimate_igpu)
  bifovea_belongs_to(bifovea_${target} host)
  bifovea_uses_platform(bifovea_${target})
endforeach()
