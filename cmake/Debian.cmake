# cpack makes one .deb, with the program and all that building against the library takes.
set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
if(NOT CPACK_PACKAGE_CONTACT)
  set(CPACK_PACKAGE_CONTACT "The bifovea project")
endif()
set(CPACK_PACKAGE_DESCRIPTION "The bifovea command, and the C++ library with its CMake package.")
if(BIFOVEA_FACE_MODEL)
  string(APPEND CPACK_PACKAGE_DESCRIPTION "\nThe built-in face model is for research only.")
endif()
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
# dpkg-shlibdeps adds what the program loads; these are what the static libraries link to.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "ocl-icd-opencl-dev | opencl-dev, libpng-dev, libjpeg-dev, zlib1g-dev, libpugixml-dev, libyaml-dev"
    "libtiff-dev, libwebp-dev")
list(JOIN CPACK_DEBIAN_PACKAGE_DEPENDS ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "pocl-opencl-icd | opencl-icd, ffmpeg")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "opencv-data")
include(CPack)
