target_sources(flounce_core PRIVATE
  compile_tissues.cpp cover.cpp joint_kernels.cpp joint_layout.cpp region.cpp skin_kernels.cpp spread.cpp
  tissue_layer.cpp tissue_state.cpp vertex_layout.cpp)
