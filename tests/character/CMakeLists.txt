flounce_add_tests(character
  SOURCES accessory_test.cpp control_test.cpp cost_test.cpp every_field_test.cpp
          far_props_test.cpp forged_snapshot_test.cpp impulse_test.cpp output_test.cpp
          snapshot_test.cpp space_test.cpp time_test.cpp
          hand_over_test.cpp jump_test.cpp lead_in_test.cpp skeleton_test.cpp
          grab_test.cpp prop_set_test.cpp touch_test.cpp
  LIBRARIES flounce_test_allocations)
