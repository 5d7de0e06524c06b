flounce_add_tests(character SOURCES control_test.cpp every_field_test.cpp space_test.cpp time_test.cpp
                  LIBRARIES flounce_test_allocations)
