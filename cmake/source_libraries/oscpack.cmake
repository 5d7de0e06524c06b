# oscpack takes `long` for 32 bits on all but x86-64, and for 64 bits there. That is wrong on ARM64
# and on Windows, so a copy is built with the right condition.
set(osc ${FLOUNCE_SOURCES}/oscpack/osc)
set(copy ${provided}/oscpack/osc)
foreach(name OscException.h OscHostEndianness.h OscReceivedElements.cpp OscReceivedElements.h
             OscTypes.h)
  file(READ ${osc}/${name} text)
  string(REPLACE "defined(__x86_64__) || defined(_M_X64)" "defined(__LP64__)" text "${text}")
  file(GENERATE OUTPUT ${copy}/${name} CONTENT "${text}")
endforeach()
provide_package(oscpack ${osc}/../debian/copyright)
add_library(flounce_oscpack STATIC ${copy}/OscReceivedElements.cpp)
target_include_directories(flounce_oscpack SYSTEM PUBLIC ${provided})
target_compile_definitions(flounce_oscpack PRIVATE OSC_HOST_LITTLE_ENDIAN)
target_compile_options(flounce_oscpack PRIVATE -w)
set_target_properties(flounce_oscpack PROPERTIES POSITION_INDEPENDENT_CODE ${pic})
set(FLOUNCE_OSCPACK_INCLUDE_DIR ${provided})
set(FLOUNCE_OSCPACK_LIBRARY flounce_oscpack)
