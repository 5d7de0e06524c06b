flounce_add_tests(stress SOURCES planted_faults_test.cpp scenes_test.cpp LIBRARIES flounce::stage)
