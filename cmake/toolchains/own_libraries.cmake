# Confines a build to the libraries that scripts/platforms/libraries.sh has made for its platform.
get_filename_component(bifovea_platforms ${CMAKE_CURRENT_LIST_DIR}/../../build/platforms ABSOLUTE)

macro(bifovea_use_own_libraries platform)
  set(CMAKE_FIND_ROOT_PATH ${bifovea_platforms}/${platform})
  list(APPEND CMAKE_PREFIX_PATH ${CMAKE_FIND_ROOT_PATH})
  set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
  set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
  set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
endmacro()
