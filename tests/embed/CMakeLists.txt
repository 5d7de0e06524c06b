flounce_add_tests(embed SOURCES axes_test.cpp manual_test.cpp)

# The sample hosts are built here too, for our warnings and for lint. tools/test_embedding builds
# them as a user would.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
if(sanitized)
  set(PYTHON OFF)
endif()
add_subdirectory(${PROJECT_SOURCE_DIR}/samples/embed hosts)
foreach(host avatar_host skeleton_host c_host)
  flounce_configure_target(${host})
endforeach()
