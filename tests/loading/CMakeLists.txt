flounce_add_tests(loading SOURCES host_test.cpp)
