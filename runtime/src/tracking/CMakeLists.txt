if(NOT FLOUNCE_BUILD_ASSETS)
  return()
endif()
find_package(Threads REQUIRED)

target_sources(flounce_assets PRIVATE humanoid_face.cpp humanoid_poser.cpp humanoid_skeleton.cpp)
target_sources(flounce_stage PRIVATE
  ../io/udp_socket.cpp vmc_body.cpp vmc_decoder.cpp vmc_face.cpp vmc_listener.cpp vmc_stream.cpp)
target_link_libraries(flounce_stage PRIVATE Threads::Threads)
target_compile_definitions(flounce_stage PRIVATE FLOUNCE_HAS_OSCPACK=$<BOOL:${FLOUNCE_WITH_OSCPACK}>)

if(FLOUNCE_WITH_OSCPACK)
  include(${PROJECT_SOURCE_DIR}/cmake/oscpack.cmake)
  if(NOT oscpack_FOUND)
    message(FATAL_ERROR "Flounce needs oscpack (liboscpack-dev), or FLOUNCE_WITH_OSCPACK=OFF")
  endif()
  target_sources(flounce_stage PRIVATE osc_reader.cpp)
  target_link_libraries(flounce_stage PRIVATE flounce_oscpack)
endif()
