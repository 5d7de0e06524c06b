# Run as a script. Writes the source OUTPUT with a number that changes with the runtime's SOURCES
# and with the TOOLCHAIN, by which a snapshot from another build is known.
set(hashes "${TOOLCHAIN}")
foreach(source IN LISTS SOURCES)
  file(SHA256 ${source} hash)
  string(APPEND hashes ${hash})
endforeach()
string(SHA256 hash "${hashes}")
string(SUBSTRING ${hash} 0 16 id)
file(WRITE ${OUTPUT} "#include \"character/build_id.hpp\"\n"
                     "const std::uint64_t flounce::build_id = 0x${id}U;\n")
