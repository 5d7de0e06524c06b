#include "assets/assimp/assimp_import.hpp"

#include <assimp/DefaultIOSystem.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/commonMetaData.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <fmt/core.h>

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <span>

#include "io/source_file.hpp"

namespace flounce {
namespace {

class MemoryThenDisk : public Assimp::DefaultIOSystem {
 public:
  MemoryThenDisk(std::string name, std::string_view bytes,
                 std::vector<std::filesystem::path>& opened)
      : name_(std::move(name)), bytes_(bytes), opened_(opened) {}

  bool Exists(const char* file) const override { return is_in_memory(file) || is_plain_file(file); }

  Assimp::IOStream* Open(const char* file, const char* mode) override {
    if (is_in_memory(file)) {
      return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes_.data()),
                                        bytes_.size());
    }
    // A model names these files, so they are only ever read.
    if (mode[0] != 'r' || !is_plain_file(file)) {
      return nullptr;
    }
    opened_.push_back(std::filesystem::absolute(reinterpret_cast<const char8_t*>(file)));
    return DefaultIOSystem::Open(file, mode);
  }

 private:
  static bool is_plain_file(std::string_view file) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(std::u8string(file.begin(), file.end()), ignored);
  }

  [[nodiscard]] bool is_in_memory(std::string_view file) const {
    return file.substr(file.find_last_of('/') + 1) == name_;
  }

  std::string name_;
  std::string_view bytes_;
  std::vector<std::filesystem::path>& opened_;
};

/// Assimp's own validation refuses repeated names, which real files have.
bool has_valid_indices(const aiMesh* mesh) {
  if (mesh == nullptr || (mesh->mVertices == nullptr && mesh->mNumVertices > 0) ||
      (mesh->mFaces == nullptr && mesh->mNumFaces > 0)) {
    return false;
  }
  return std::ranges::all_of(std::span(mesh->mFaces, mesh->mNumFaces), [&](const aiFace& face) {
    return face.mIndices != nullptr &&
           std::ranges::all_of(std::span(face.mIndices, face.mNumIndices),
                               [&](unsigned vertex) { return vertex < mesh->mNumVertices; });
  });
}

std::string explain_failure(const Assimp::Importer& importer) {
  const std::string cause = valid_utf8(importer.GetErrorString());
  if (cause.starts_with("No suitable reader")) {
    return "this is not a model in any known format, such as glTF, GLB, FBX, Collada or BVH";
  }
  if (cause == "std::bad_alloc") {
    return "the file claims more data than fits in memory";
  }
  return "the model cannot be read; it may be damaged or cut short" +
         (cause.empty() ? "" : fmt::format(" ({})", cause));
}

}  // namespace

AssimpImport::AssimpImport(const std::filesystem::path& file, std::string_view bytes,
                           ColladaLabels labels) {
  // The importer owns it.
  importer_.SetIOHandler(new MemoryThenDisk(to_utf8(file.filename()), bytes, side_files_));
  // With pivots kept, an animated FBX bone is moved by its pivot twice.
  importer_.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
  importer_.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  importer_.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES,
                            labels == ColladaLabels::names);

  scene_ = importer_.ReadFile(to_utf8(file), 0);
  if (scene_ == nullptr || scene_->mRootNode == nullptr) {
    throw BadFile(explain_failure(importer_));
  }
  if (!std::ranges::all_of(std::span(scene_->mMeshes, scene_->mNumMeshes), has_valid_indices)) {
    throw BadFile("the model is damaged: a face names a vertex that does not exist");
  }
  // Assimp's other steps change weights or remove bones.
  scene_ = importer_.ApplyPostProcessing(aiProcess_Triangulate);
  if (scene_ == nullptr) {
    throw BadFile(explain_failure(importer_));
  }
}

std::string AssimpImport::reader() const {
  aiString name;
  if (scene_->mMetaData != nullptr) {
    scene_->mMetaData->Get(AI_METADATA_SOURCE_FORMAT, name);
  }
  return to_string(name);
}

std::string to_string(const aiString& name) { return valid_utf8(name.C_Str()); }

glm::mat4 to_glm(const aiMatrix4x4& matrix) { return glm::transpose(glm::make_mat4(matrix[0])); }

}  // namespace flounce
