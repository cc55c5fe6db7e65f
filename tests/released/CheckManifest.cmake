# Fails unless FOLDER holds exactly the files that its SHA256SUMS lists, each with the listed sum.
# Run as: cmake -DFOLDER=... -P CheckManifest.cmake
cmake_minimum_required(VERSION 3.21)
cmake_path(ABSOLUTE_PATH FOLDER)

file(GLOB_RECURSE unlisted RELATIVE ${FOLDER} ${FOLDER}/*)
list(FILTER unlisted EXCLUDE REGEX "^SHA256SUMS$|^(__pycache__|\\.[a-z]+_cache)/")

file(STRINGS ${FOLDER}/SHA256SUMS lines)
foreach(line IN LISTS lines)
  string(SUBSTRING "${line}" 0 64 listed_sum)
  string(SUBSTRING "${line}" 66 -1 name)
  list(REMOVE_ITEM unlisted "${name}")
  if(NOT EXISTS "${FOLDER}/${name}")
    message(SEND_ERROR "${name} was removed; restore it, since users still rely on what it shows")
    continue()
  endif()
  file(SHA256 "${FOLDER}/${name}" sum)
  if(NOT sum STREQUAL listed_sum)
    message(SEND_ERROR "${name} was edited; restore it, and change the library instead")
  endif()
endforeach()

foreach(name IN LISTS unlisted)
  message(SEND_ERROR "${name} is not listed; append its line to SHA256SUMS")
endforeach()
