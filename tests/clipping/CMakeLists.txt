flounce_add_tests(clipping SOURCES clipping_test.cpp LIBRARIES flounce::stage)
