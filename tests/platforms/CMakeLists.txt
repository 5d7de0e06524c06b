if(NOT EMSCRIPTEN)  # There it is play.mjs, on the npm package.
  add_executable(flounce_play play.c)
  flounce_configure_target(flounce_play)
  target_link_libraries(flounce_play PRIVATE flounce::c)
endif()
if(NOT FLOUNCE_SOURCES)
  # See base/portable_math.hpp.
  add_test(NAME Portable.CoreCallsNoSinfOrItsKin
           COMMAND ${CMAKE_NM} --undefined-only --print-file-name $<TARGET_FILE:flounce_core>)
  set_tests_properties(Portable.CoreCallsNoSinfOrItsKin PROPERTIES FAIL_REGULAR_EXPRESSION
                       " (a?sin|a?cos|sincos|a?tan2?|exp2?|log|log2|log10|pow|cbrt|hypot)f\n")
  return()
endif()
target_compile_options(flounce_test_support PRIVATE -O0)

# An emulator is slow to start, so a program's tests run as one. It stays beside the DLL.
function(flounce_add_portable_test name)
  target_compile_options(test_${name} PRIVATE -O0)
  if(EMSCRIPTEN)
    target_link_options(test_${name} PRIVATE
      -O1 -sNODERAWFS -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sEXIT_RUNTIME)
    set(filter --gtest_filter=-*Thread*)  # It is built without threads.
  elseif(WIN32)
    set(filter --gtest_filter=-*AllocatesNothing)  # A program cannot count a DLL's allocations.
  endif()
  add_test(NAME Portable.${name} COMMAND test_${name} --gtest_brief=1 ${filter})
  set_tests_properties(Portable.${name} PROPERTIES TIMEOUT 600)
endfunction()

set(FLOUNCE_NATIVE_BUILD ${PROJECT_SOURCE_DIR}/build/release CACHE PATH "The build to agree with")
if(EMSCRIPTEN)
  set(player node ${PROJECT_SOURCE_DIR}/bindings/web/tests/play.mjs)
else()
  set(player ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:flounce_play>)
endif()
add_test(NAME Portable.AgreesWithNative
  COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/agreement.py
          ${FLOUNCE_NATIVE_BUILD}/bin/flounce_play ${player})
if(WIN32)
  add_test(NAME Portable.CommandLine
    COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/windows.py
            ${FLOUNCE_NATIVE_BUILD}/bin/flounce $<TARGET_FILE:flounce_cli>)
endif()
