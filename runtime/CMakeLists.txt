find_package(Bullet REQUIRED MODULE)
find_package(FastFloat REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(glm REQUIRED)
find_package(hwy REQUIRED)
find_package(nanoflann REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(spdlog REQUIRED)
# These have no CMake package, or one whose targets differ from release to release.
find_path(FLOUNCE_RAPIDJSON_INCLUDE_DIR rapidjson/reader.h REQUIRED)
find_path(FLOUNCE_UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
find_path(FLOUNCE_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

include(${PROJECT_SOURCE_DIR}/cmake/bullet.cmake)

flounce_add_library(core)
target_link_libraries(flounce_core
  PUBLIC glm::glm
  PRIVATE flounce_bullet fmt::fmt hwy::hwy spdlog::spdlog
          $<BUILD_INTERFACE:FastFloat::fast_float> $<BUILD_INTERFACE:nanoflann::nanoflann>
          $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
target_include_directories(flounce_core SYSTEM PRIVATE
  ${FLOUNCE_RAPIDJSON_INCLUDE_DIR} ${FLOUNCE_UTFCPP_INCLUDE_DIR} ${FLOUNCE_XXHASH_INCLUDE_DIR})
foreach(folder base simd io fields model rig collision environment layer bodies strands tissue cloth
               compile character)
  add_subdirectory(src/${folder})
  file(GLOB_RECURSE files CONFIGURE_DEPENDS src/${folder}/*.?pp)
  list(APPEND core_files ${files})
endforeach()

add_custom_command(OUTPUT build_id.cpp
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=build_id.cpp "-DSOURCES=${core_files}"
          "-DTOOLCHAIN=${PROJECT_VERSION} ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION} ${CMAKE_SYSTEM_PROCESSOR} $<CONFIG> ${CMAKE_CXX_FLAGS}"
          -P ${PROJECT_SOURCE_DIR}/cmake/build_id.cmake
  DEPENDS ${core_files} ${PROJECT_SOURCE_DIR}/cmake/build_id.cmake
  VERBATIM)
target_sources(flounce_core PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/build_id.cpp)

if(FLOUNCE_BUILD_ASSETS)
  add_subdirectory(src/assets)
  add_subdirectory(src/autorig)
  add_subdirectory(src/stage)
  add_subdirectory(src/particles)
  add_subdirectory(src/bake)
  add_subdirectory(src/clipping)
  add_subdirectory(src/fit)
  add_subdirectory(src/stress)
  add_subdirectory(src/export)
endif()
add_subdirectory(src/outfits)
add_subdirectory(src/tracking)
add_subdirectory(src/c_api)

# With sanitizers the rest is left unoptimised, which builds in half the time.
foreach(target flounce_core flounce_stage)
  if(sanitized AND TARGET ${target})
    target_compile_options(${target} PRIVATE $<$<CONFIG:Debug>:-O1>)
  endif()
endforeach()
