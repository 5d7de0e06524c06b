flounce_add_tests(mmd
  SOURCES added_bones_test.cpp gene_test.cpp mmd_files.cpp mmd_retarget_test.cpp peer_test.cpp
          pmd_test.cpp pmx_looks_test.cpp pmx_physics_test.cpp pmx_test.cpp vmd_test.cpp
          ../puppet.cpp
  LIBRARIES flounce::stage flounce_test_allocations)
