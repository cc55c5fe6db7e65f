# Each algorithm in plain, slow C++. The tests compare with it, and the benchmark times it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(bifovea_reference STATIC ${sources})
target_include_directories(bifovea_reference PUBLIC include)
target_link_libraries(bifovea_reference PUBLIC bifovea_algorithms)
bifovea_belongs_to(bifovea_reference algorithms)
bifovea_collect(bifovea_reference references bifovea::reference Reference
                bifovea/reference/operations.hpp)
