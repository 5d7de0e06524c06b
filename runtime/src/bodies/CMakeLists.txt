target_sources(flounce_core PRIVATE
  body_layer.cpp body_layer_jumps.cpp bullet_solver.cpp contact_book.cpp contact_finder.cpp
  contact_solver.cpp displacement.cpp fluid_load.cpp joint_angles.cpp joint_drives.cpp
  joint_parameters.cpp joint_rows.cpp loop_solver.cpp parameters.cpp poser.cpp rebound_limit.cpp
  stance_kernels.cpp topology.cpp tree_solver.cpp
  compile/body_chains.cpp compile/draft.cpp compile/feedback.cpp compile/filters.cpp
  compile/trees.cpp compile/warnings.cpp
  wide/layout.cpp wide/solver_kernels.cpp)
