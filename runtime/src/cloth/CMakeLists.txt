target_sources(flounce_core PRIVATE
  attachment_kernels.cpp backstops.cpp brush_strokes.cpp cloth_kernels.cpp cloth_layer.cpp
  cloth_layer_grab.cpp cloth_layer_jumps.cpp cloth_layer_output.cpp cloth_layout.cpp
  cloth_parameters.cpp cloth_surface.cpp compile_cloths.cpp fans.cpp garment.cpp handful.cpp
  hinge_parameters.cpp hinges.cpp layering.cpp placing_kernels.cpp proxy.cpp rods.cpp
  self_contacts.cpp shared_meshes.cpp stretch_limits.cpp surface_graph.cpp tethers.cpp
  underlay_kernels.cpp welded_surface.cpp)
