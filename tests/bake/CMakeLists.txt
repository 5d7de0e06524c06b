flounce_add_tests(bake SOURCES bake_test.cpp morph_basis_test.cpp LIBRARIES flounce::stage)
