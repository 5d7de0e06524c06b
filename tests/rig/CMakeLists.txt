flounce_add_tests(rig SOURCES rig_file_test.cpp validate_test.cpp)
