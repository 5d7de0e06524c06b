flounce_add_tests(strands SOURCES collision_test.cpp skirt_test.cpp structure_test.cpp swing_test.cpp
                  LIBRARIES flounce_simd)
