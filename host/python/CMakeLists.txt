if(NOT IS_DIRECTORY "${nanobind_ROOT}")
  execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
                  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
find_package(nanobind CONFIG QUIET)
if(NOT nanobind_FOUND OR nanobind_VERSION VERSION_LESS 2.10)
  message(FATAL_ERROR "The Python module needs nanobind 2.10 or later: "
                      "${Python_EXECUTABLE} -m pip install nanobind")
endif()

# The package is staged so that PYTHONPATH=build/python imports it.
set(staged ${PROJECT_BINARY_DIR}/python/bifovea)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS core/*.cpp)
nanobind_add_module(bifovea_python NB_STATIC STABLE_ABI NB_SUPPRESS_WARNINGS ${sources})
get_target_property(nanobind_library bifovea_python LINK_LIBRARIES)
list(FILTER nanobind_library INCLUDE REGEX "^nanobind-static")
target_compile_options(${nanobind_library} PRIVATE -w)
set_target_properties(bifovea_python PROPERTIES OUTPUT_NAME _core
                      LIBRARY_OUTPUT_DIRECTORY $<1:${staged}>)
target_link_libraries(bifovea_python PRIVATE bifovea::bifovea bifovea::compare)
bifovea_belongs_to(bifovea_python host)
bifovea_uses_platform(bifovea_python)
if(WIN32)
  # In a cross-build, nanobind would take the ending from the Python that drives it.
  set_target_properties(bifovea_python PROPERTIES SUFFIX .pyd)
else()
  # Our copies of libraries must not stand in for those of other modules, or the reverse.
  target_link_options(bifovea_python PRIVATE LINKER:--exclude-libs,ALL)
endif()
set_property(SOURCE core/module.cpp PROPERTY COMPILE_DEFINITIONS
             BIFOVEA_VERSION="${PROJECT_VERSION}")
# Pixels are copied there, which -Os does a byte at a time.
set_property(SOURCE core/bindings/motion.cpp PROPERTY COMPILE_OPTIONS
             $<$<NOT:$<CONFIG:Debug>>:-O2>)

file(GLOB package_files CONFIGURE_DEPENDS bifovea/*.py bifovea/*.pyi bifovea/py.typed)
file(MAKE_DIRECTORY ${staged})
file(GLOB links ${staged}/*)
foreach(link IN LISTS links)
  if(NOT EXISTS ${link})
    file(REMOVE ${link})
  endif()
endforeach()
foreach(file ${package_files})
  cmake_path(GET file FILENAME name)
  file(CREATE_LINK ${file} ${staged}/${name} SYMBOLIC COPY_ON_ERROR)
endforeach()

# The typed functions and classes are written from the module's own descriptions.
file(GLOB generator CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scripts/generate/*.py)
set(BIFOVEA_TARGET_PYTHON "" CACHE STRING "In a cross-build, a command that can import the module")
set(importer ${Python_EXECUTABLE})
if(BIFOVEA_TARGET_PYTHON)
  set(importer ${BIFOVEA_TARGET_PYTHON})
endif()
set(generate ${importer} -B -m generate $<TARGET_FILE:bifovea_python>)
set(generated ${staged}/_operations.py ${staged}/_parameters.py)
add_custom_command(OUTPUT ${generated} COMMAND ${generate} python ${staged}
                   DEPENDS bifovea_python ${generator}
                   WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/scripts VERBATIM)
add_custom_target(bifovea_package ALL DEPENDS ${generated})
# Rewrites two pages of the manual, which a test holds to the descriptions.
add_custom_target(reference_pages COMMAND ${generate} docs ${PROJECT_SOURCE_DIR}/docs/reference
                  DEPENDS bifovea_python WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/scripts VERBATIM)

# What bench/python_overhead.py compares with.
add_executable(bifovea_time_calls EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/bench/tools/time_calls.cpp)
target_link_libraries(bifovea_time_calls PRIVATE bifovea_algorithms)

if(SKBUILD)
  install(TARGETS bifovea_python DESTINATION bifovea COMPONENT python)
  install(FILES ${generated} DESTINATION bifovea COMPONENT python)
endif()
