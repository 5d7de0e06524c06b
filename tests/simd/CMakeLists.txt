flounce_add_tests(simd SOURCES lanes_test.cpp LIBRARIES flounce_simd)
