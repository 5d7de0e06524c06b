target_sources(flounce_stage PRIVATE
  cohesion.cpp particle_kernels.cpp particle_system.cpp presets.cpp)
target_link_libraries(flounce_stage PRIVATE $<BUILD_INTERFACE:flounce_simd>)
