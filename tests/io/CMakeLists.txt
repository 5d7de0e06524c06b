flounce_add_tests(io SOURCES files_test.cpp)
