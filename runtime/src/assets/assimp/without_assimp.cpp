// Takes the place of this folder's other files in a build without Assimp.
#include "assets/source_model.hpp"
#include "io/source_file.hpp"

namespace flounce {

SourceModel read_with_assimp(const SideFiles& /*files*/, std::string_view /*bytes*/,
                             Diagnostics& /*diagnostics*/) {
  throw BadFile(
      "this is not glTF 2, VRM, FBX, PMX or PMD, and Flounce was built without Assimp, which reads "
      "other formats");
}

SourceModel read_assimp_scene(const SideFiles& /*files*/, const aiScene& /*scene*/,
                              Diagnostics& /*diagnostics*/) {
  throw BadFile("Flounce was built without Assimp");
}

}  // namespace flounce
