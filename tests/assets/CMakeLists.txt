flounce_add_tests(assets
  SOURCES foot_planting_test.cpp formats_test.cpp gltf_test.cpp hierarchy_test.cpp humanoids_test.cpp
          puppet.cpp retarget_test.cpp same_names_test.cpp vrm_test.cpp
  LIBRARIES flounce::assets)

# Debian's NumPy belongs to /usr/bin/python3, which may not be first on the PATH.
find_program(FLOUNCE_SAMPLE_PYTHON python3 HINTS /usr/bin)
add_test(NAME Samples.MatchTheirGenerator
  COMMAND ${FLOUNCE_SAMPLE_PYTHON} -B -m make_samples --check
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/tools)
set_tests_properties(Samples.MatchTheirGenerator PROPERTIES
  LABELS assets SKIP_REGULAR_EXPRESSION "No module named 'numpy'")
