target_sources(flounce_core PRIVATE
  compile_strands.cpp held_bones.cpp strand_kernels.cpp strand_layer.cpp strand_layer_jumps.cpp strand_layout.cpp
  strand_parameters.cpp strand_placing.cpp swing_kernels.cpp skirts.cpp underlays.cpp)
