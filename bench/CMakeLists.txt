# Timing, stored results and their reports, which need no workload. Users link it for compare().
file(GLOB sources CONFIGURE_DEPENDS results.cpp timing.cpp report/*.cpp)
add_library(bifovea_results STATIC ${sources})
target_link_libraries(bifovea_results PUBLIC bifovea_algorithms
                      PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
add_library(bifovea::compare ALIAS bifovea_results)

file(GLOB sources CONFIGURE_DEPENDS *.cpp tuner/*.cpp workloads/*.cpp)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/results.cpp
     ${CMAKE_CURRENT_SOURCE_DIR}/timing.cpp)
add_library(bifovea_bench STATIC ${sources})
target_link_libraries(bifovea_bench PUBLIC bifovea_results
                      PRIVATE bifovea_reference nlohmann_json::nlohmann_json)
set_property(SOURCE results.cpp PROPERTY COMPILE_DEFINITIONS BIFOVEA_VERSION="${PROJECT_VERSION}")

target_include_directories(bifovea_results
                           PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
foreach(target results bench)
  bifovea_belongs_to(bifovea_${target} bench)
  bifovea_uses_platform(bifovea_${target})
endforeach()

# A peer under the GPL: built only on request, and linked to nothing of ours.
find_path(BIFOVEA_MAXFLOW_HEADERS maxflow.h PATH_SUFFIXES maxflow-3.0)
find_library(BIFOVEA_MAXFLOW_LIBRARY maxflow)
if(BIFOVEA_MAXFLOW_HEADERS AND BIFOVEA_MAXFLOW_LIBRARY)
  add_executable(boykov_kolmogorov EXCLUDE_FROM_ALL peers/boykov_kolmogorov.cpp)
  target_include_directories(boykov_kolmogorov SYSTEM PRIVATE ${BIFOVEA_MAXFLOW_HEADERS})
  target_link_libraries(boykov_kolmogorov PRIVATE ${BIFOVEA_MAXFLOW_LIBRARY})
endif()

# The decoder alone, for from_files.py.
if(BIFOVEA_FFMPEG AND BIFOVEA_FFMPEG_LIBRARY)
  add_executable(bifovea_libavcodec EXCLUDE_FROM_ALL peers/libavcodec.cpp)
  cmake_path(GET BIFOVEA_FFMPEG_LIBRARY PARENT_PATH folder)
  target_include_directories(bifovea_libavcodec SYSTEM PRIVATE ${BIFOVEA_FFMPEG_HEADERS})
  target_link_directories(bifovea_libavcodec PRIVATE ${folder})
  target_link_libraries(bifovea_libavcodec PRIVATE avformat avcodec avutil z)
endif()
