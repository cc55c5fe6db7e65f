# Adds a CTest test that is reported as skipped only if it skipped a case and failed none. CTest's
# own SKIP_REGULAR_EXPRESSION would win over a failure. Run as a script, this file is that test.
set(bifovea_skip_mark "No case failed, but some were skipped")

function(bifovea_add_suite name)
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} "-DSUITE=${ARGN}" -P
                                ${CMAKE_CURRENT_FUNCTION_LIST_FILE})
  set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION ${bifovea_skip_mark} TIMEOUT 900)
endfunction()

if(CMAKE_SCRIPT_MODE_FILE)
  execute_process(COMMAND ${SUITE} RESULT_VARIABLE status OUTPUT_VARIABLE said ECHO_OUTPUT_VARIABLE)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "The suite failed: ${status}")
  elseif(said MATCHES "SKIPPED: ")
    message(STATUS ${bifovea_skip_mark})
  endif()
endif()
