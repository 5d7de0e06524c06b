flounce_add_tests(autorig SOURCES autorig_test.cpp boneless_skirt_test.cpp LIBRARIES flounce::assets)
