flounce_add_tests(cli SOURCES cli_test.cpp console_test.cpp named_files_test.cpp
                  LIBRARIES flounce_cli_support)
add_dependencies(test_cli flounce_cli)
target_compile_definitions(test_cli PRIVATE FLOUNCE_PROGRAM="$<TARGET_FILE:flounce_cli>")
