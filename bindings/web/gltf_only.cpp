// Takes the place of the other readers in the small module, so that the linker leaves them out.
// Its one caller gives it plain glTF, in memory.
#include <draco/compression/decode.h>

#include "assets/mmd/mmd.hpp"
#include "io/source_file.hpp"

namespace {

[[noreturn]] void refuse() { throw flounce::BadFile("only plain glTF is read from memory here"); }

}  // namespace

std::string flounce::read_bytes(const std::filesystem::path& /*file*/) {
  throw BadFile("no such file");
}

flounce::SourceModel flounce::read_fbx(const SideFiles& /*files*/, std::string_view /*bytes*/,
                                       Diagnostics& /*diagnostics*/) {
  refuse();
}

flounce::SourceModel flounce::read_mmd_model(const SideFiles& /*files*/, std::string_view /*bytes*/,
                                             float /*metres_per_unit*/,
                                             Diagnostics& /*diagnostics*/) {
  refuse();
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): Draco declares it.
draco::StatusOr<std::unique_ptr<draco::Mesh>> draco::Decoder::DecodeMeshFromBuffer(
    DecoderBuffer* /*in_buffer*/) {
  refuse();
}
