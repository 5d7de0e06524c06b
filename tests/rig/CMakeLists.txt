flounce_add_tests(rig SOURCES fields_test.cpp files_test.cpp rig_file_test.cpp validate_test.cpp)
