flounce_add_tests(compile SOURCES compile_test.cpp)
