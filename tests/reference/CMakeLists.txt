# Built with or without the tests, since the benchmark times the twins.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(bifovea_reference STATIC ${sources})
target_link_libraries(bifovea_reference PUBLIC bifovea::bifovea)
