#pragma once

#include <map>
#include <string>

#include "assets/fbx/fbx_records.hpp"
#include "flounce/glm.hpp"

namespace flounce {

/// A node, a mesh, a curve or the like.
struct FbxObject {
  struct Link {
    const FbxObject* source = nullptr;
    std::string_view property;  ///< What of this object it feeds, or empty for the whole.
  };

  const FbxRecord& record;
  const FbxRecord& defaults;  ///< The template of its type.
  std::string name{};
  std::vector<Link> links{};  ///< What is connected to it, in the file's order.

  /// Those of a type, such as "Deformer", and perhaps of a kind, such as "Skin".
  [[nodiscard]] std::vector<const FbxObject*> sources(std::string_view type,
                                                      std::string_view kind = {}) const;

  /// Its own property, or else the template's.
  [[nodiscard]] double number(std::string_view property, double fallback) const;
  [[nodiscard]] glm::dvec3 vector(std::string_view property, double fallback = 0.0) const;
  [[nodiscard]] std::string_view text(std::string_view property) const;
};

/// The objects of an FBX 7 file, connected. Throws BadFile.
class FbxDocument {
 public:
  /// `bytes` must outlive it.
  explicit FbxDocument(std::string_view bytes);
  FbxDocument(const FbxDocument&) = delete;
  FbxDocument& operator=(const FbxDocument&) = delete;

  [[nodiscard]] bool is_binary() const { return is_binary_; }
  [[nodiscard]] std::int64_t version() const { return header()["FBXVersion"].value().whole; }
  [[nodiscard]] double ticks_per_second() const;

  /// The top nodes are connected to it, and its properties are the file's settings.
  [[nodiscard]] const FbxObject& scene() const { return objects_.at(0); }
  [[nodiscard]] std::vector<const FbxObject*> all(std::string_view type) const;

  /// Objects may be connected again and again, so what is made of them is counted, and has a limit.
  void spend(std::size_t count);

 private:
  [[nodiscard]] const FbxRecord& header() const { return root_["FBXHeaderExtension"]; }

  bool is_binary_;
  std::string text_;
  FbxRecord root_;
  std::map<std::int64_t, FbxObject> objects_;
  std::vector<const FbxObject*> in_order_;
  std::size_t left_;
};

}  // namespace flounce
