find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(CLI11 2.1 REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)
# The archive where there is one, so that the program needs no more libraries to start.
find_path(BIFOVEA_PUGIXML_HEADERS pugixml.hpp REQUIRED)
find_library(BIFOVEA_PUGIXML NAMES libpugixml.a pugixml REQUIRED)
find_path(BIFOVEA_YAML_HEADERS yaml.h REQUIRED)
find_library(BIFOVEA_YAML NAMES libyaml.a yaml REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS io/*.cpp calibration/*.cpp drawing/*.cpp video/*.cpp)
add_library(bifovea_host STATIC ${sources})
target_include_directories(bifovea_host PUBLIC include
                           PRIVATE ${BIFOVEA_PUGIXML_HEADERS} ${BIFOVEA_YAML_HEADERS})
target_link_libraries(bifovea_host PUBLIC bifovea_algorithms
                      PRIVATE PNG::PNG JPEG::JPEG ZLIB::ZLIB ${BIFOVEA_PUGIXML} ${BIFOVEA_YAML})

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(bifovea_cli ${cli_sources})
set_target_properties(bifovea_cli PROPERTIES OUTPUT_NAME bifovea)
target_compile_definitions(bifovea_cli PRIVATE BIFOVEA_VERSION="${PROJECT_VERSION}")
target_link_libraries(bifovea_cli PRIVATE bifovea_bench CLI11::CLI11 nlohmann_json::nlohmann_json)
install(TARGETS bifovea_cli)

file(RELATIVE_PATH data_from_program ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR})
set_property(SOURCE io/built_in_model.cpp PROPERTY COMPILE_DEFINITIONS
             BIFOVEA_FACE_MODEL=$<BOOL:${BIFOVEA_FACE_MODEL}>
             BIFOVEA_DATA_FROM_PROGRAM="${data_from_program}/bifovea"
             BIFOVEA_INSTALLED_DATA="${CMAKE_INSTALL_FULL_DATADIR}/bifovea")
