file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(bifovea_bench STATIC ${sources})
target_link_libraries(bifovea_bench PUBLIC bifovea::bifovea)

foreach(tool render_samples sweep sweep_cuts)
  add_executable(bifovea_${tool} tools/${tool}.cpp)
  target_link_libraries(bifovea_${tool} PRIVATE bifovea_bench)
endforeach()
