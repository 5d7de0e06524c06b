flounce_add_tests(bake
  SOURCES bake_test.cpp looks_test.cpp morph_basis_test.cpp ../assets/mmd/mmd_files.cpp
  LIBRARIES flounce::stage)
