file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/algorithms/reference/")
add_library(bifovea_algorithms STATIC ${sources})
target_include_directories(bifovea_algorithms
                           PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(bifovea_algorithms PUBLIC bifovea_runtime)
bifovea_belongs_to(bifovea_algorithms algorithms)
bifovea_collect(bifovea_algorithms operations bifovea Operation bifovea/operation.hpp)
