# For a platform that Debian has no packages for, and for a library that must stand alone. It builds
# what Flounce needs of each library from the sources that tools/toolchains.sh unpacks in
# FLOUNCE_SOURCES, and answers find_package for it. The libraries' own builds would take several
# times as long.
set(provided ${PROJECT_BINARY_DIR}/provided)  # Headers that are made or linked here.
set(notices ${PROJECT_BINARY_DIR}/NOTICES.txt)
file(MAKE_DIRECTORY ${provided})
file(WRITE ${notices} "Flounce is built with these libraries, under these terms.\n")

function(add_notice name copyright)
  file(READ ${copyright} terms)
  file(APPEND ${notices} "\n==== ${name} ====\n\n${terms}")
endfunction()

# The toolchains' own runtimes are built in too.
if(MINGW)
  add_notice(MinGW-w64 /usr/share/doc/mingw-w64-common/copyright)
elseif(EMSCRIPTEN)
  add_notice(Emscripten ${EMSCRIPTEN_ROOT_PATH}/LICENSE)
  add_notice(musl ${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT)
endif()

# provide_package(<package> <its copyright file>) makes find_package succeed, and do nothing.
function(provide_package package copyright)
  set(stem ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package})
  file(WRITE ${stem}Config.cmake "")
  file(WRITE ${stem}ConfigVersion.cmake
       "set(PACKAGE_VERSION 99)\nset(PACKAGE_VERSION_COMPATIBLE TRUE)\n")
  add_notice(${package} ${copyright})
endfunction()

# provide_headers(<package> <Debian's package> <target> <paths under /usr/include>...) links them
# into a folder of our own, which keeps this machine's C library out.
function(provide_headers package debian_package target)
  provide_package(${package} /usr/share/doc/${debian_package}/copyright)
  foreach(path IN LISTS ARGN)
    cmake_path(GET path FILENAME name)
    file(CREATE_LINK /usr/include/${path} ${provided}/${name} SYMBOLIC)
  endforeach()
  add_library(${target} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${target} INTERFACE ${provided})
endfunction()

# provide_library(<package> <source folder> <target> INCLUDE <folders>... SOURCES <globs>...
#                 [EXCEPT <regex>] [UNITY <files in a unit>]) builds from_<source folder>.
function(provide_library package folder target)
  cmake_parse_arguments(ARG "" "EXCEPT;UNITY" "INCLUDE;SOURCES" ${ARGN})
  set(root ${FLOUNCE_SOURCES}/${folder})
  provide_package(${package} ${root}/debian/copyright)
  list(TRANSFORM ARG_INCLUDE PREPEND ${root}/)
  list(TRANSFORM ARG_SOURCES PREPEND ${root}/)
  file(GLOB sources ${ARG_SOURCES})
  if(ARG_EXCEPT)
    list(FILTER sources EXCLUDE REGEX "/${folder}/.*(${ARG_EXCEPT})")
  endif()
  add_library(from_${folder} STATIC EXCLUDE_FROM_ALL ${sources})
  add_library(${target} ALIAS from_${folder})
  target_include_directories(from_${folder} SYSTEM PUBLIC ${ARG_INCLUDE} ${provided})
  target_compile_options(from_${folder} PRIVATE -w -ffp-contract=off)
  set_target_properties(from_${folder} PROPERTIES CXX_STANDARD 17 POSITION_INDEPENDENT_CODE ${pic})
  if(ARG_UNITY)
    set_target_properties(from_${folder} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE ${ARG_UNITY})
  endif()
endfunction()

provide_headers(CLI11 libcli11-dev CLI11::CLI11 CLI)
provide_headers(Eigen3 libeigen3-dev Eigen3::Eigen eigen3/Eigen)
provide_headers(FastFloat libfast-float-dev FastFloat::fast_float fast_float)
provide_headers(glm libglm-dev glm::glm glm)
provide_headers(nanoflann libnanoflann-dev nanoflann::nanoflann nanoflann.hpp)
provide_headers(nlohmann_json nlohmann-json3-dev nlohmann_json::nlohmann_json nlohmann)
provide_headers(RapidJSON rapidjson-dev rapidjson_headers rapidjson)
provide_headers(spdlog libspdlog-dev spdlog::spdlog spdlog)
provide_headers(stb libstb-dev stb_headers stb)
provide_headers(utfcpp libutfcpp-dev utfcpp_headers utf8cpp/utf8.h utf8cpp/utf8)
provide_headers(xxHash libxxhash-dev xxhash_headers xxhash.h)
foreach(name RAPIDJSON UTFCPP XXHASH)
  set(FLOUNCE_${name}_INCLUDE_DIR ${provided})
endforeach()
set(FLOUNCE_STB_INCLUDE_DIR ${provided}/stb)

provide_library(fmt fmtlib fmt::fmt INCLUDE include SOURCES src/format.cc)
target_compile_definitions(from_fmtlib PUBLIC "FMT_STATIC_THOUSANDS_SEPARATOR=','")  # No locales.
target_link_libraries(spdlog::spdlog INTERFACE fmt::fmt)

provide_library(Bullet bullet flounce_bullet INCLUDE src UNITY 20 SOURCES
  src/LinearMath/btAlignedAllocator.cpp src/LinearMath/btConvexHullComputer.cpp
  src/LinearMath/btQuickprof.cpp src/LinearMath/btThreads.cpp src/LinearMath/btVector3.cpp
  src/BulletCollision/CollisionDispatch/btCollisionObject.cpp
  src/BulletCollision/CollisionShapes/btCollisionShape.cpp
  src/BulletCollision/CollisionShapes/btConvexInternalShape.cpp
  src/BulletCollision/CollisionShapes/btConvexShape.cpp
  src/BulletCollision/CollisionShapes/btSphereShape.cpp
  src/BulletCollision/NarrowPhaseCollision/btGjkEpa2.cpp
  src/BulletCollision/NarrowPhaseCollision/btPersistentManifold.cpp
  src/BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.cpp
  src/BulletDynamics/ConstraintSolver/btTypedConstraint.cpp
  src/BulletDynamics/Dynamics/btRigidBody.cpp)

provide_library(hwy highway hwy::hwy INCLUDE . SOURCES hwy/per_target.cc hwy/targets.cc)
target_compile_definitions(from_highway PUBLIC HWY_STATIC_DEFINE)

provide_library(meshoptimizer meshoptimizer meshoptimizer::meshoptimizer INCLUDE src
                SOURCES src/*codec.cpp src/vertexfilter.cpp)
provide_library(ZLIB zlib ZLIB::ZLIB INCLUDE . SOURCES *.c EXCEPT /?gz[a-z]*.c$)

provide_library(draco draco draco::draco INCLUDE src UNITY 30 EXCEPT "_test|[Ee]ncod|clean|split"
  SOURCES src/draco/attributes/*.cc src/draco/compression/decode.cc src/draco/compression/*/*.cc
          src/draco/compression/*/*/*.cc src/draco/core/*.cc src/draco/mesh/*.cc
          src/draco/metadata/*.cc src/draco/point_cloud/*.cc)
file(CONFIGURE OUTPUT ${provided}/draco/draco_features.h CONTENT [[
#define DRACO_BACKWARDS_COMPATIBILITY_SUPPORTED
#define DRACO_MESH_COMPRESSION_SUPPORTED
#define DRACO_NORMAL_ENCODING_SUPPORTED
#define DRACO_PREDICTIVE_EDGEBREAKER_SUPPORTED
#define DRACO_STANDARD_EDGEBREAKER_SUPPORTED
]])

include(${CMAKE_CURRENT_LIST_DIR}/source_libraries/oscpack.cmake)
if(FLOUNCE_WITH_ASSIMP)
  include(${CMAKE_CURRENT_LIST_DIR}/source_libraries/assimp.cmake)
endif()

if(FLOUNCE_BUILD_TOOLS)
  provide_library(TBB onetbb TBB::tbb INCLUDE include SOURCES src/tbb/*.cpp)
  target_compile_definitions(from_onetbb PUBLIC __TBB_NO_IMPLICIT_LINKAGE
                             PRIVATE __TBB_BUILD __TBB_DYNAMIC_LOAD_ENABLED=0)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    target_compile_options(from_onetbb PRIVATE -mrtm -mwaitpkg)  # Used only if the CPU has them.
  endif()
  if(WIN32)  # MinGW's intrin.h clashes with these two headers of Clang's.
    target_compile_definitions(from_onetbb PUBLIC __CPUID_H _MM3DNOW_H_INCLUDED)
  else()
    provide_package(whereami /usr/share/doc/libwhereami-dev/copyright)
    find_library(FLOUNCE_WHEREAMI_LIBRARY libwhereami.a REQUIRED)
  endif()
endif()

if(FLOUNCE_BUILD_TESTS)  # Debian's package of it is its source.
  set(root /usr/src/googletest)
  file(WRITE ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/GTestConfig.cmake "")
  add_library(from_googletest STATIC EXCLUDE_FROM_ALL
              ${root}/googletest/src/gtest-all.cc ${root}/googlemock/src/gmock-all.cc)
  add_library(GTest::gmock ALIAS from_googletest)
  target_include_directories(from_googletest
    SYSTEM PUBLIC ${root}/googletest/include ${root}/googlemock/include
    PRIVATE ${root}/googletest ${root}/googlemock)
  target_compile_options(from_googletest PRIVATE -w -O0)
  set_target_properties(from_googletest PROPERTIES CXX_STANDARD 20)
endif()
