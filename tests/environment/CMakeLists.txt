flounce_add_tests(environment SOURCES chains_test.cpp flow_test.cpp immersed_bodies_test.cpp
                  LIBRARIES flounce_test_allocations)
