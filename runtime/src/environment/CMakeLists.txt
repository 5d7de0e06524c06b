target_sources(flounce_core PRIVATE atmosphere.cpp flow_kernels.cpp)
