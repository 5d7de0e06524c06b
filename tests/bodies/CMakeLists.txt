flounce_add_tests(bodies SOURCES compliance_test.cpp contacts_test.cpp joints_test.cpp loops_test.cpp
                  rigs_test.cpp stability_test.cpp stock_features_test.cpp
                  stock_reference.cpp tapered_capsule_test.cpp
                  LIBRARIES flounce_stock_bullet)
if(FLOUNCE_BUILD_ASSETS)
  target_sources(test_bodies PRIVATE stock_samples_test.cpp)
  target_link_libraries(test_bodies PRIVATE flounce::stage)
endif()
