flounce_add_tests(fields SOURCES fields_test.cpp)
