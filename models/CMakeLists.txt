# The build folder is laid out like an installation, so that the program finds the model in both.
foreach(name faces.cascade faces.NOTICE)
  if(BIFOVEA_FACE_MODEL)
    configure_file(${name} ${PROJECT_BINARY_DIR}/share/bifovea/${name} COPYONLY)
  else()
    file(REMOVE ${PROJECT_BINARY_DIR}/share/bifovea/${name})
  endif()
endforeach()
