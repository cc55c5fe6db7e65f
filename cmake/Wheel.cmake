# What a wheel holds besides the module. The package's folder is laid out as a prefix.
install(TARGETS bifovea_cli DESTINATION bifovea/bin COMPONENT python)
if(BIFOVEA_FACE_MODEL)
  install(FILES models/faces.cascade models/faces.NOTICE
          DESTINATION bifovea/share/bifovea COMPONENT python)
endif()

set(BIFOVEA_NOTICES "" CACHE PATH "A folder with the licences of the libraries in the wheel")
if(BIFOVEA_NOTICES)
  install(DIRECTORY ${BIFOVEA_NOTICES}/ DESTINATION bifovea/share/licenses COMPONENT python)
endif()
