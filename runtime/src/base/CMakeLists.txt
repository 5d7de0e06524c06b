target_sources(flounce_core PRIVATE
  archive.cpp arena.cpp argsort.cpp diagnostics.cpp log.cpp noise_filter.cpp signal_track.cpp
  signal_track_playing.cpp signals.cpp text.cpp transform.cpp)
if(WIN32)  # There spdlog's headers may bring in windows.h, which defines near, far and small.
  set_source_files_properties(log.cpp TARGET_DIRECTORY flounce_core
                              PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
