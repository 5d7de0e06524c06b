# What cpack gives: one Debian package of all that is installed.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Flounce contributors")
set(CPACK_PACKAGE_DESCRIPTION
"Hair, tails, capes and soft flesh that move by themselves, the same way at any
character size and frame rate: the programs, the C and C++ libraries, and the
samples.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")

# dpkg-shlibdeps finds what the programs and libflounce load. It cannot see what the C++ headers and
# static libraries need, nor what is opened or started while running.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libbullet-dev, libfmt-dev, libglm-dev, libhwy-dev, libspdlog-dev")
if(TARGET flounce_assets)
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libdraco-dev, libmeshoptimizer-dev, zlib1g-dev")
  if(FLOUNCE_WITH_ASSIMP)
    string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libassimp-dev, libpugixml-dev")
  endif()
  if(FLOUNCE_WITH_OSCPACK)
    string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", liboscpack-dev")
  endif()
endif()
if(TARGET flounce-editor)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libgl1, libgl1-mesa-dri, fonts-dejavu-core")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS ffmpeg)
endif()

include(CPack)
