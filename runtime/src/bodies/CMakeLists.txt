target_sources(flounce_core PRIVATE
  body_layer.cpp body_layer_jumps.cpp body_layer_output.cpp body_layer_resets.cpp displacement.cpp
  joint_drives.cpp joint_limits.cpp joint_parameters.cpp joint_pose_kernels.cpp parameters.cpp
  topology.cpp
  compile/body_chains.cpp compile/compile_bodies.cpp compile/draft.cpp compile/feedback.cpp
  compile/filters.cpp compile/lane_layout.cpp compile/trees.cpp compile/warnings.cpp
  contacts/bullet_contacts.cpp contacts/contact_cache.cpp contacts/rebound_limit.cpp
  contacts/sweep_and_prune.cpp
  solver/fluid_load.cpp solver/loop_stalls.cpp solver/pressures.cpp solver/step_kernels.cpp)
