file(GLOB sources CONFIGURE_DEPENDS io/*.cpp io/cascades/*.cpp io/codecs/*.cpp calibration/*.cpp
     diagnostics/*.cpp drawing/*.cpp video/*.cpp)
include(${PROJECT_SOURCE_DIR}/cmake/FFmpeg.cmake)
if(bifovea_has_ffmpeg)
  file(GLOB ffmpeg_sources CONFIGURE_DEPENDS video/ffmpeg/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/without_ffmpeg\\.cpp$")
  list(APPEND sources ${ffmpeg_sources})
endif()

set(model ${PROJECT_SOURCE_DIR}/models/faces.cascade)
set(embed_script ${PROJECT_SOURCE_DIR}/cmake/EmbedFaceModel.cmake)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/face_model_bytes.cpp)
add_custom_command(
  OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} -DMODEL=$<$<BOOL:${BIFOVEA_FACE_MODEL}>:${model}> -DOUTPUT=${embedded}
          -P ${embed_script}
  DEPENDS $<$<BOOL:${BIFOVEA_FACE_MODEL}>:${model}> ${embed_script}
  VERBATIM)

add_library(bifovea_host STATIC ${sources} ${embedded})
target_include_directories(bifovea_host
                           PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(bifovea_host PUBLIC bifovea_algorithms
                      PRIVATE bifovea::tiff bifovea::webpdemux bifovea::webp bifovea::jpeg PNG::PNG
                              ZLIB::ZLIB bifovea::pugixml bifovea::yaml)
if(bifovea_has_ffmpeg)
  target_include_directories(bifovea_host SYSTEM PRIVATE ${bifovea_ffmpeg_headers})
  target_link_libraries(bifovea_host PRIVATE ${bifovea_ffmpeg_archives})
  set_property(SOURCE video/ffmpeg/libraries.cpp PROPERTY COMPILE_DEFINITIONS
               BIFOVEA_FFMPEG_FOLDER="${bifovea_ffmpeg_folder}"
               BIFOVEA_STATIC_FFMPEG=$<BOOL:${BIFOVEA_STATIC_FFMPEG}>)
endif()
bifovea_belongs_to(bifovea_host host)
bifovea_uses_platform(bifovea_host)
if(nlohmann_json_FOUND)
  target_link_libraries(bifovea_host PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
endif()
# In an object file of its own, so that only a program that asks for the model carries it.
set_property(SOURCE io/cascades/built_in_model.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
set_property(SOURCE calibration/json_entries.cpp PROPERTY COMPILE_DEFINITIONS
             BIFOVEA_HAS_JSON=$<BOOL:${nlohmann_json_FOUND}>)

file(RELATIVE_PATH data_from_program ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR})
# A wheel's prefix is a temporary folder, where nothing should be sought later.
if(NOT SKBUILD)
  set(installed_data ${CMAKE_INSTALL_FULL_DATADIR}/bifovea)
else()
  set(installed_data "")
endif()
set_property(SOURCE io/cascades/face_model_file.cpp PROPERTY COMPILE_DEFINITIONS
             BIFOVEA_FACE_MODEL=$<BOOL:${BIFOVEA_FACE_MODEL}>
             BIFOVEA_DATA_FROM_PROGRAM="${data_from_program}/bifovea"
             BIFOVEA_INSTALLED_DATA="${installed_data}")
