flounce_add_tests(stage
  SOURCES all_layers_test.cpp attach_test.cpp generated_files_test.cpp
          input_test.cpp locale_test.cpp path_test.cpp
          reference_tables.cpp soak_test.cpp stage_test.cpp trace_test.cpp weather_test.cpp
          clip_jumps_test.cpp
  LIBRARIES flounce::stage flounce_test_allocations)

add_test(NAME Schemas.AcceptSamplesAndRefuseMistakes
  COMMAND ${FLOUNCE_SCHEMA_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/check_schemas.py ${PROJECT_SOURCE_DIR})
set_tests_properties(Schemas.AcceptSamplesAndRefuseMistakes PROPERTIES
  LABELS stage DISABLED $<NOT:$<BOOL:${FLOUNCE_SCHEMA_PYTHON}>>)
