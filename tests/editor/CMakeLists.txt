# Mesa leaks and is unloaded before the report, so no suppression can name it.
set(display_environment QT_QPA_PLATFORM=xcb ASAN_OPTIONS=detect_leaks=0)

foreach(folder document renderer panels window)
  add_subdirectory(${folder})
endforeach()
