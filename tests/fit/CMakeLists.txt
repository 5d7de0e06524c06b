flounce_add_tests(fit SOURCES fit_test.cpp garment_finder_test.cpp LIBRARIES flounce::stage)
