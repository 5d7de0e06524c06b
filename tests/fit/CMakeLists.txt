flounce_add_tests(fit SOURCES fit_test.cpp LIBRARIES flounce::stage)
