# Windows on x64, from Debian's mingw-w64. The programs need no DLL of the compiler's.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(CMAKE_MODULE_LINKER_FLAGS_INIT -static)
include(${CMAKE_CURRENT_LIST_DIR}/own_libraries.cmake)
bifovea_use_own_libraries(windows)
# For file names in UTF-8; see mend_path_header in scripts/platforms/libraries.sh.
set(CMAKE_CXX_FLAGS_INIT "-isystem ${bifovea_platforms}/windows/mended")
