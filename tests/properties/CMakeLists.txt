find_package(rapidcheck REQUIRED)
flounce_add_tests(properties SOURCES random_rig.cpp random_rig_test.cpp LIBRARIES rapidcheck)

if(FLOUNCE_BUILD_ASSETS)
  add_executable(read_files read_files.cpp)
  flounce_configure_target(read_files)
  target_link_libraries(read_files PRIVATE flounce::stage)
  set_target_properties(read_files PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  foreach(kind rig scene)
    add_test(NAME SchemaAndReader.AcceptTheSameFiles.${kind}
      COMMAND ${FLOUNCE_SCHEMA_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/schema_agreement.py ${kind}
              ${PROJECT_SOURCE_DIR}/schemas/${kind}.schema.json $<TARGET_FILE:read_files>)
    set_tests_properties(SchemaAndReader.AcceptTheSameFiles.${kind} PROPERTIES
      LABELS properties DISABLED $<NOT:$<BOOL:${FLOUNCE_SCHEMA_PYTHON}>>)
  endforeach()
endif()
