flounce_add_tests(model SOURCES model_test.cpp point_search_test.cpp)
