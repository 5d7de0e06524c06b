# oscpack has no CMake package. This gives flounce_oscpack, here and to users of the installed
# libraries, and sets oscpack_FOUND.
find_path(FLOUNCE_OSCPACK_INCLUDE_DIR oscpack/osc/OscReceivedElements.h)
find_library(FLOUNCE_OSCPACK_LIBRARY oscpack)
set(oscpack_FOUND FALSE)
if(FLOUNCE_OSCPACK_INCLUDE_DIR AND FLOUNCE_OSCPACK_LIBRARY)
  set(oscpack_FOUND TRUE)
  if(NOT TARGET flounce_oscpack)
    add_library(flounce_oscpack UNKNOWN IMPORTED GLOBAL)
    set_target_properties(flounce_oscpack PROPERTIES
      IMPORTED_LOCATION ${FLOUNCE_OSCPACK_LIBRARY}
      INTERFACE_INCLUDE_DIRECTORIES ${FLOUNCE_OSCPACK_INCLUDE_DIR})
  endif()
endif()
