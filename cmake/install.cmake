# What cmake --install gives. Nothing installed holds the prefix, so the tree can be moved. Each
# component is a Debian package: see package.cmake.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/flounce)
set(generated ${PROJECT_BINARY_DIR}/package)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME development)

# flounce_install_library(<name> <pkg-config name> <description> <pkg-config requirements>
#                         [<linker flags, for libraries that pkg-config does not know>])
function(flounce_install_library name module description requires)
  if(NOT TARGET flounce_${name})
    return()
  endif()
  # Each is exported apart, so that a host finds only the dependencies of those that it asks for.
  install(TARGETS flounce_${name} EXPORT flounce-${name}
          INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}
          RUNTIME COMPONENT runtime
          LIBRARY COMPONENT runtime NAMELINK_COMPONENT development)
  install(EXPORT flounce-${name} NAMESPACE flounce:: DESTINATION ${package_folder})

  string(REPLACE - _ library ${module})
  string(JOIN " " library ${library} ${ARGN})
  file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(${PROJECT_SOURCE_DIR}/cmake/flounce.pc.in ${generated}/${module}.pc @ONLY)
  install(FILES ${generated}/${module}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

if(FLOUNCE_WITH_ASSIMP)
  set(assimp_packages "assimp pugixml")
endif()
if(FLOUNCE_WITH_OSCPACK)
  set(oscpack_flag -loscpack)
endif()
file(WRITE ${generated}/flounce-options.cmake
     "set(_flounce_assimp_packages ${assimp_packages})\n"
     "set(_flounce_with_oscpack ${FLOUNCE_WITH_OSCPACK})\n")

flounce_install_library(c flounce "the C API" "")
if(FLOUNCE_SOURCES)
  # The C++ libraries would need every library that is built into them.
  install(DIRECTORY runtime/include/flounce DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}
          FILES_MATCHING PATTERN *.h)
  install(FILES ${PROJECT_BINARY_DIR}/NOTICES.txt DESTINATION share/doc/flounce)
else()
  flounce_install_library(core flounce-core "rigs and simulation, in C++20"
                          "glm bullet fmt libhwy spdlog")
  flounce_install_library(assets flounce-assets "models and clips, in C++20"
                          "flounce-core draco zlib ${assimp_packages}" -lmeshoptimizer)
  flounce_install_library(stage flounce-stage "avatars and scenes, in C++20" flounce-assets
                          ${oscpack_flag} -pthread)
  install(DIRECTORY runtime/include/flounce DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endif()

write_basic_package_version_file(${generated}/flounce-config-version.cmake
                                 COMPATIBILITY AnyNewerVersion)
install(FILES cmake/flounce-config.cmake cmake/bullet.cmake cmake/oscpack.cmake
              ${generated}/flounce-config-version.cmake ${generated}/flounce-options.cmake
        DESTINATION ${package_folder})

# The programs look for ../share/flounce/samples, and the samples for ../../schemas.
if(TARGET flounce_cli)
  install(TARGETS flounce_cli DESTINATION bin COMPONENT tools)
endif()
if(TARGET flounce-editor)
  install(TARGETS flounce-editor DESTINATION bin COMPONENT editor)
  install(FILES LICENSE DESTINATION share/doc/flounce-editor RENAME copyright COMPONENT editor)
endif()
install(DIRECTORY samples schemas DESTINATION share/flounce USE_SOURCE_PERMISSIONS COMPONENT tools
        PATTERN build EXCLUDE PATTERN __pycache__ EXCLUDE PATTERN node_modules EXCLUDE)
install(FILES LICENSE DESTINATION share/doc/flounce RENAME copyright COMPONENT tools)
if(NOT FLOUNCE_SOURCES)
  install(FILES LICENSE DESTINATION share/doc/libflounce1 RENAME copyright COMPONENT runtime)
  install(FILES LICENSE DESTINATION share/doc/libflounce-dev RENAME copyright)
endif()
