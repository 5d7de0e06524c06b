find_package(rapidcheck REQUIRED)
flounce_add_tests(properties SOURCES random_rig.cpp random_rig_test.cpp LIBRARIES rapidcheck)
