# CMake's module for Bullet gives only variables. The installed package includes this too.
if(NOT TARGET flounce_bullet)
  add_library(flounce_bullet INTERFACE IMPORTED GLOBAL)
  target_include_directories(flounce_bullet INTERFACE ${BULLET_INCLUDE_DIRS})
  target_link_libraries(flounce_bullet INTERFACE
    ${BULLET_DYNAMICS_LIBRARY} ${BULLET_COLLISION_LIBRARY} ${BULLET_MATH_LIBRARY})
endif()
