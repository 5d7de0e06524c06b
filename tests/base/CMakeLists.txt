flounce_add_tests(base SOURCES base_test.cpp)
