flounce_add_tests(particles SOURCES particles_test.cpp
  LIBRARIES flounce::stage flounce_test_allocations)
