flounce_add_tests(collision
  SOURCES lanes_kernels.cpp manifold_test.cpp shapes_test.cpp triangle_test.cpp
  LIBRARIES flounce_simd)
