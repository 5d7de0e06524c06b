target_sources(flounce_core PRIVATE
  body_layer.cpp
  bullet_solver.cpp
  contact_finder.cpp
  contact_solver.cpp
  displacement.cpp
  fluid_load.cpp
  joint_angles.cpp
  joint_parameters.cpp
  joint_rows.cpp
  loop_solver.cpp
  parameters.cpp
  poser.cpp
  rebound_limit.cpp
  topology.cpp
  tree_solver.cpp)
