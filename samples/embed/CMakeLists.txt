# Hosts of Flounce, as a project of their own. Against an installed Flounce:
#
#   cmake -S . -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build && ctest --test-dir build
#
# To fetch and build Flounce instead, give -DFLOUNCE_GIT_URL=URL.
cmake_minimum_required(VERSION 3.25)
project(flounce_hosts LANGUAGES C CXX)

set(FLOUNCE_GIT_URL "" CACHE STRING "A git repository to fetch Flounce from")
set(FLOUNCE_GIT_TAG main CACHE STRING "Its branch, tag or commit")
set(MASCOT ${PROJECT_SOURCE_DIR}/../mascot/mascot.glb CACHE FILEPATH "Flounce's sample mascot")
set(BELLE ${PROJECT_SOURCE_DIR}/../belle CACHE PATH "The folder of Flounce's sample figure")

if(FLOUNCE_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(flounce GIT_REPOSITORY ${FLOUNCE_GIT_URL} GIT_TAG ${FLOUNCE_GIT_TAG})
  FetchContent_MakeAvailable(flounce)
elseif(NOT TARGET flounce::c)
  find_package(flounce REQUIRED COMPONENTS c OPTIONAL_COMPONENTS core stage)
endif()

enable_testing()

# The packages for Windows and the self-contained ones have only the C API.
if(TARGET flounce::core)
  add_executable(skeleton_host skeleton/main.cpp)
  target_link_libraries(skeleton_host PRIVATE flounce::core)
  add_test(NAME Host.Skeleton COMMAND skeleton_host ${PROJECT_SOURCE_DIR}/skeleton/tail.rig.json)
endif()

add_executable(c_host c/main.c)
set_target_properties(c_host PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(c_host PRIVATE flounce::c $<$<NOT:$<BOOL:${MSVC}>>:m>)
add_test(NAME Host.C COMMAND c_host)

# These read a model, which needs flounce::stage.
if(TARGET flounce::stage)
  add_executable(avatar_host avatar/main.cpp)
  target_link_libraries(avatar_host PRIVATE flounce::stage)
  add_test(NAME Host.Avatar COMMAND avatar_host ${MASCOT})

  add_executable(live_host live/main.c)
  set_target_properties(live_host PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF)
  target_link_libraries(live_host PRIVATE flounce::c $<$<NOT:$<BOOL:${MSVC}>>:m>)
  add_test(NAME Host.Live COMMAND live_host ${BELLE} 0)
  set_tests_properties(Host.Live PROPERTIES
    PASS_REGULAR_EXPRESSION "twintails, frames of touch: head [1-9][0-9]*, hair [1-9][0-9]*, cheek [1-9]")

  find_program(PYTHON python3)
  if(PYTHON)
    add_test(NAME Host.Python
      COMMAND ${PYTHON} ${PROJECT_SOURCE_DIR}/python/breeze.py ${MASCOT} $<TARGET_FILE:flounce::c>)
  endif()
endif()
