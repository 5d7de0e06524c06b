flounce_add_tests(tissue
  SOURCES company_test.cpp flesh.cpp motion_test.cpp poke_test.cpp region_test.cpp settling_test.cpp time_test.cpp
  LIBRARIES flounce_simd flounce_test_allocations)
