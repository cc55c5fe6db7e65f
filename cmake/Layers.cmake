# How a target of one layer is compiled. Includes run one way: host, bench, algorithms, runtime.

# The target sees the private headers below FOLDER, its own layer. Of other layers it sees only the
# include/ folders of the targets that it links to.
function(bifovea_belongs_to target folder)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/${folder})
  bifovea_compile_by_folder(${target})
endfunction()

# Only for layers that may read files and start programs, which algorithms/ may not.
function(bifovea_uses_platform target)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/runtime/platform/include)
endfunction()

# Most of a short file's compile time goes to the headers, so a folder's files are compiled as one.
# Their local names must therefore differ. A file with compile options of its own stays apart.
function(bifovea_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${BIFOVEA_UNITY} UNITY_BUILD_MODE GROUP)
  # GCC takes the included source files for headers.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(IS_PREFIX PROJECT_BINARY_DIR ${folder} is_generated)
    if(NOT is_generated)
      cmake_path(GET folder FILENAME group)
      set_property(SOURCE ${source} PROPERTY UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()
