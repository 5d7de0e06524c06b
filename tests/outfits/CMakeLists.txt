flounce_add_tests(outfits
  SOURCES c_api_test.cpp dress_test.cpp limb_length_test.cpp rig_merge_test.cpp scene_test.cpp
          swap_test.cpp transfer_test.cpp wardrobe.cpp
  LIBRARIES flounce::c flounce::stage flounce_test_allocations)

if(FLOUNCE_BUILD_TOOLS)
  set(samples ${PROJECT_SOURCE_DIR}/samples)
  add_test(NAME Transfer.TheCommandWritesARigForTheOtherModel
    COMMAND flounce_cli transfer ${samples}/belle/strands.rig.json --to ${samples}/skirt/skirt.glb -o -)
  set_tests_properties(Transfer.TheCommandWritesARigForTheOtherModel PROPERTIES
    LABELS outfits PASS_REGULAR_EXPRESSION "by role and place.*skirt/skirt.glb.*\"links\": \"loop\"")
endif()
