flounce_add_tests(model SOURCES model_test.cpp)
