flounce_add_tests(layer SOURCES contract_test.cpp layer_order_test.cpp poser_test.cpp)
