flounce_add_tests(compile SOURCES compile_test.cpp host_test.cpp)
