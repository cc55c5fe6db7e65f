# What cmake --install gives: headers, libraries, the program, and the package for find_package.
include(CMakePackageConfigHelpers)

foreach(layer runtime algorithms host)
  set_target_properties(bifovea_${layer} PROPERTIES EXPORT_NAME ${layer})
  install(DIRECTORY ${layer}/include/ TYPE INCLUDE PATTERN internal EXCLUDE)
endforeach()
install(TARGETS bifovea bifovea_runtime bifovea_algorithms bifovea_host EXPORT bifoveaTargets
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
if(BIFOVEA_BUILD_PROGRAM)
  install(TARGETS bifovea_cli)
  set_target_properties(bifovea_results PROPERTIES EXPORT_NAME compare)
  install(TARGETS bifovea_results EXPORT bifoveaTargets)
  install(FILES bench/include/bifovea/compare.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/bifovea)
endif()
if(BIFOVEA_FACE_MODEL)
  install(FILES models/faces.cascade models/faces.NOTICE
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bifovea)
endif()
install(FILES LICENSE THIRD-PARTY README.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/bifovea)
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/bifovea
        PATTERN __pycache__ EXCLUDE PATTERN build EXCLUDE PATTERN .clang-tidy EXCLUDE)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/bifovea)
set(generated ${PROJECT_BINARY_DIR}/package)
configure_package_config_file(cmake/bifoveaConfig.cmake.in ${generated}/bifoveaConfig.cmake
                              INSTALL_DESTINATION ${package_folder})
write_basic_package_version_file(${generated}/bifoveaConfigVersion.cmake
                                 COMPATIBILITY SameMajorVersion)
install(EXPORT bifoveaTargets NAMESPACE bifovea:: DESTINATION ${package_folder})
install(FILES ${generated}/bifoveaConfig.cmake ${generated}/bifoveaConfigVersion.cmake
              cmake/Dependencies.cmake DESTINATION ${package_folder})
