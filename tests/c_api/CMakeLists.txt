# The C++ API, linked apart from the shared library's own copy, is the peer.
flounce_add_tests(c_api
  SOURCES clipping_test.cpp controls_test.cpp crowd_test.cpp errors_test.cpp model_test.cpp
          output_test.cpp pair.cpp structs_test.cpp touch_test.cpp
  LIBRARIES flounce::c flounce::stage flounce_test_allocations)
if(FLOUNCE_WITH_ASSIMP)
  find_package(assimp REQUIRED)
  target_sources(test_c_api PRIVATE assimp_test.cpp)
  target_link_libraries(test_c_api PRIVATE assimp::assimp)
endif()

# Building this is the test.
add_library(flounce_test_c_layout OBJECT layout.c)
flounce_configure_target(flounce_test_c_layout)
set_target_properties(flounce_test_c_layout PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(flounce_test_c_layout PRIVATE flounce::c)
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  target_compile_options(flounce_test_c_layout PRIVATE -pedantic-errors -Werror=padded)
endif()

if(FLOUNCE_SOURCES)
  return()
endif()
add_test(NAME CApi.EveryFunction
  COMMAND ${FLOUNCE_SAMPLE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/every_function.py)
# Python cannot load a library that was built with a sanitizer.
set_tests_properties(CApi.EveryFunction PROPERTIES
  LABELS c_api ENVIRONMENT "FLOUNCE_LIBRARY=$<TARGET_FILE:flounce::c>;NM=${CMAKE_NM}"
  DISABLED ${sanitized})
