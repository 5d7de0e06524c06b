flounce_add_editor_library(document
  chain_commands.cpp cloth_commands.cpp commands.cpp document.cpp joint_commands.cpp lookup.cpp
  mirror.cpp model_copies.cpp painting.cpp paths.cpp recovery.cpp reflection.cpp rest_pose.cpp
  rounding.cpp scene_commands.cpp symmetry.cpp)
