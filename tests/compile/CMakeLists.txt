flounce_add_tests(compile SOURCES blueprint_test.cpp compile_test.cpp host_test.cpp)
