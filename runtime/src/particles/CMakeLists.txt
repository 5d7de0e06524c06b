target_sources(flounce_stage PRIVATE
  cohesion.cpp particle_kernels.cpp particle_system.cpp presets.cpp)
target_link_libraries(flounce_stage PRIVATE flounce_simd)
