foreach(folder document renderer panels window)
  add_subdirectory(${folder})
endforeach()
