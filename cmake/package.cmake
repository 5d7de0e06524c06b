# What cpack gives: a Debian package of each component that is installed.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Flounce contributors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

function(flounce_describe_package component name section description)
  set(CPACK_DEBIAN_${component}_PACKAGE_NAME ${name} PARENT_SCOPE)
  set(CPACK_DEBIAN_${component}_PACKAGE_SECTION ${section} PARENT_SCOPE)
  set(CPACK_DEBIAN_${component}_DESCRIPTION "${description}" PARENT_SCOPE)
  if(NOT name STREQUAL flounce)  # That package once held all of them.
    set(CPACK_DEBIAN_${component}_PACKAGE_REPLACES flounce PARENT_SCOPE)
  endif()
endfunction()
flounce_describe_package(RUNTIME libflounce1 libs "The shared library, with the C API.")
flounce_describe_package(DEVELOPMENT libflounce-dev libdevel
                         "The C and C++ headers, and the static libraries.")
flounce_describe_package(TOOLS flounce graphics "The command line, the samples and the schemas.")
flounce_describe_package(EDITOR flounce-editor graphics "The viewer and editor.")

# dpkg-shlibdeps finds what the programs and libflounce load. It cannot see what the C++ headers and
# static libraries need, nor what is opened or started while running.
set(needs "libflounce1 (= ${PROJECT_VERSION})"
          libbullet-dev libfmt-dev libglm-dev libhwy-dev libspdlog-dev)
if(TARGET flounce_assets)
  list(APPEND needs libdraco-dev libmeshoptimizer-dev zlib1g-dev)
  if(FLOUNCE_WITH_ASSIMP)
    list(APPEND needs libassimp-dev libpugixml-dev)
  endif()
  if(FLOUNCE_WITH_OSCPACK)
    list(APPEND needs liboscpack-dev)
  endif()
endif()
list(JOIN needs ", " CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS)
set(CPACK_DEBIAN_TOOLS_PACKAGE_SUGGESTS flounce-editor)
set(CPACK_DEBIAN_EDITOR_PACKAGE_DEPENDS "flounce (= ${PROJECT_VERSION})")
set(CPACK_DEBIAN_EDITOR_PACKAGE_RECOMMENDS "libgl1, libgl1-mesa-dri, fonts-dejavu-core")
set(CPACK_DEBIAN_EDITOR_PACKAGE_SUGGESTS ffmpeg)

include(CPack)
