# Any Linux on x86-64 with glibc 2.28 or later, from conda-forge's compiler.
include(${CMAKE_CURRENT_LIST_DIR}/own_libraries.cmake)
set(CMAKE_C_COMPILER ${bifovea_platforms}/manylinux/bin/x86_64-conda-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER ${bifovea_platforms}/manylinux/bin/x86_64-conda-linux-gnu-g++)
# FFmpeg names libatomic, which it does not use and a bare system lacks.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static-libstdc++ -static-libgcc -Wl,--as-needed")
set(CMAKE_MODULE_LINKER_FLAGS_INIT ${CMAKE_EXE_LINKER_FLAGS_INIT})
bifovea_use_own_libraries(linux)
