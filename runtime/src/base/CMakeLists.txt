target_sources(flounce_core PRIVATE
  archive.cpp arena.cpp diagnostics.cpp log.cpp text.cpp transform.cpp)
