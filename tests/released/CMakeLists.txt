# Each release's programs and pytest files become tests named released_VERSION_NAME.
file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true *.*.*)
foreach(folder IN LISTS folders)
  cmake_path(GET folder FILENAME version)
  string(REPLACE . _ prefix released_${version})

  add_test(NAME ${prefix}_unedited COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder}
                                           -P ${CMAKE_CURRENT_SOURCE_DIR}/CheckManifest.cmake)

  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_executable(${prefix}_${name} ${source})
    target_compile_options(${prefix}_${name} PRIVATE -O0)
    target_link_libraries(${prefix}_${name} PRIVATE bifovea::bifovea OpenCL::OpenCL)
    add_test(NAME ${prefix}_${name} COMMAND ${prefix}_${name} ${folder}/stored)
    set_tests_properties(${prefix}_${name} PROPERTIES TIMEOUT 900)
  endforeach()

  if(BIFOVEA_BUILD_PYTHON)
    set(environment PYTHONPATH=${PROJECT_BINARY_DIR}/python PYTHONDONTWRITEBYTECODE=1
                    BIFOVEA_PROGRAM=$<TARGET_FILE:bifovea_cli>)
    file(GLOB pytest_files CONFIGURE_DEPENDS ${folder}/test_*.py)
    foreach(file IN LISTS pytest_files)
      string(REGEX REPLACE ".*/test_(.*)\\.py" "${prefix}_\\1" name ${file})
      add_test(NAME ${name}
               COMMAND ${Python_EXECUTABLE} -m pytest -rs -p no:cacheprovider --noconftest ${file})
      set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT "${environment}")
    endforeach()
  endif()
endforeach()
