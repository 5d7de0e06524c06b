target_sources(flounce_core PRIVATE
  cloth_kernels.cpp cloth_layer.cpp cloth_layer_jumps.cpp cloth_layout.cpp cloth_parameters.cpp
  cloth_surface.cpp compile_cloths.cpp fans.cpp hinges.cpp placing_kernels.cpp rods.cpp
  self_contacts.cpp stretch_limits.cpp tethers.cpp)
