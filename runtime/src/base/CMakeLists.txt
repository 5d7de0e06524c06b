target_sources(flounce_core PRIVATE
  archive.cpp arena.cpp diagnostics.cpp log.cpp noise_filter.cpp signal_track.cpp
  signal_track_playing.cpp signals.cpp text.cpp transform.cpp)
