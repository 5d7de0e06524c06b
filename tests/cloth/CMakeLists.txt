flounce_add_tests(cloth
  SOURCES air_test.cpp contact_test.cpp control_test.cpp garment_test.cpp hanging_test.cpp mesh_test.cpp sheet.cpp
          strokes_test.cpp time_test.cpp
  LIBRARIES flounce_simd flounce_test_allocations)
