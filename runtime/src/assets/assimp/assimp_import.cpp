#include "assets/assimp/assimp_import.hpp"

#include <assimp/BaseImporter.h>
#include <assimp/DefaultIOSystem.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/commonMetaData.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <fmt/core.h>

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <map>
#include <memory>
#include <span>

#include "base/text.hpp"
#include "io/source_file.hpp"

namespace flounce {
namespace {

std::string name_for_assimp(const SideFiles& files) {
  return files.owner().has_filename() ? to_utf8(files.owner().filename()) : "model";
}

/// Gives Assimp the model from memory, and its side files from the disk or the host.
class ModelFiles : public Assimp::IOSystem {
 public:
  ModelFiles(const SideFiles& files, std::string_view bytes,
             std::vector<std::filesystem::path>& opened)
      : files_(files), bytes_(bytes), opened_(opened) {}

  [[nodiscard]] char getOsSeparator() const override { return '/'; }

  bool Exists(const char* file) const override { return in_memory(file) || is_on_disk(file); }

  Assimp::IOStream* Open(const char* file, const char* mode) override {
    if (const std::optional<std::string_view> bytes = in_memory(file)) {
      return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes->data()),
                                        bytes->size());
    }
    // A model names these files, so they are only ever read.
    if (mode[0] != 'r' || !is_on_disk(file)) {
      return nullptr;
    }
    opened_.push_back(std::filesystem::absolute(reinterpret_cast<const char8_t*>(file)));
    return Assimp::DefaultIOSystem().Open(file, mode);
  }

  void Close(Assimp::IOStream* stream) override { delete stream; }

 private:
  [[nodiscard]] bool is_on_disk(std::string_view file) const {
    std::error_code ignored;
    return files_.is_on_disk() && std::filesystem::is_regular_file(from_utf8(file), ignored);
  }

  [[nodiscard]] std::optional<std::string_view> in_memory(std::string_view file) const {
    if (file.substr(file.find_last_of('/') + 1) == name_for_assimp(files_)) {
      return bytes_;
    }
    const auto [entry, is_new] =
        from_host_.try_emplace(valid_utf8(file.substr(file.starts_with("./") ? 2 : 0)));
    if (is_new) {
      entry->second = files_.ask_host(entry->first);
    }
    return entry->second ? std::optional(as_text(*entry->second)) : std::nullopt;
  }

  const SideFiles& files_;
  std::string_view bytes_;
  std::vector<std::filesystem::path>& opened_;
  mutable std::map<std::string, std::optional<std::vector<std::byte>>> from_host_;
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

AssimpImport::AssimpImport(const SideFiles& files, std::string_view bytes, ColladaLabels labels) {
  // The importer owns it.
  importer_.SetIOHandler(new ModelFiles(files, bytes, side_files_));
  // Its FBX reader aborts on some valid files, and takes any that has "fbx" near its start.
  if (const std::unique_ptr<Assimp::BaseImporter> fbx(importer_.GetImporter("fbx")); fbx) {
    importer_.UnregisterLoader(fbx.get());
  }
  importer_.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  importer_.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES,
                            labels == ColladaLabels::names);

  scene_ =
      importer_.ReadFile(files.is_on_disk() ? to_utf8(files.owner()) : name_for_assimp(files), 0);
  if (scene_ == nullptr || scene_->mRootNode == nullptr) {
    throw BadFile(explain_failure(importer_));
  }
  check_indices(*scene_);
  // Assimp's other steps change weights or remove bones.
  scene_ = importer_.ApplyPostProcessing(aiProcess_Triangulate);
  if (scene_ == nullptr) {
    throw BadFile(explain_failure(importer_));
  }
}

void check_indices(const aiScene& scene) {
  if (!std::ranges::all_of(std::span(scene.mMeshes, scene.mNumMeshes), has_valid_indices)) {
    throw BadFile("the model is damaged: a face names a vertex that does not exist");
  }
}

std::string reader_of(const aiScene& scene) {
  aiString name;
  if (scene.mMetaData != nullptr) {
    scene.mMetaData->Get(AI_METADATA_SOURCE_FORMAT, name);
  }
  return to_string(name);
}

std::string to_string(const aiString& name) { return valid_utf8(name.C_Str()); }

glm::mat4 to_glm(const aiMatrix4x4& matrix) { return glm::transpose(glm::make_mat4(matrix[0])); }

}  // namespace flounce
