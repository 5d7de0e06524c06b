#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "flounce/diagnostics.hpp"
#include "flounce/model.hpp"
#include "flounce/rig.hpp"

// Compiling a rig. A Part is a plain value. compile copies the rig, shares the model, and may run
// on any threads at once.
namespace flounce {

enum class PartKind : std::uint8_t { body, constraint, strand, tissue, prop, cloth };

/// One part of a compiled rig, or one of a character's props.
struct Part {
  PartKind kind = PartKind::body;
  Index index = no_index;

  bool operator==(const Part&) const = default;
};

/// Where the pieces of an outfit are in the model of a dressed blueprint. See outfit.hpp.
struct WornOutfit {
  std::string name;           ///< Its own bones, meshes and parts are called `NAME:...`.
  std::vector<Index> bones;   ///< For each of its bones, the wearer's that it became, or a new one.
  std::vector<Index> morphs;  ///< Likewise.
  Index first_bone = 0;       ///< The first of the new ones.
  Index first_mesh = 0;       ///< Its meshes follow in their own order, as do its materials.
  Index mesh_count = 0;
  Index first_material = 0;
};

struct BlueprintData;

/// A rig compiled for one model. It never changes, and copies share their data, so any number of
/// characters and threads may use it. References and spans that it gives last as long as any copy.
class Blueprint {
 public:
  /// For the library's own use: a host calls compile, or a function of host.hpp.
  explicit Blueprint(std::shared_ptr<const BlueprintData> data);

  [[nodiscard]] const Model& model() const;
  [[nodiscard]] const std::shared_ptr<const Model>& shared_model() const;
  [[nodiscard]] const Settings& settings() const;
  /// The rig that it was compiled from, with the parts of any outfits.
  [[nodiscard]] const Rig& rig() const;
  /// In the order that they were put on.
  [[nodiscard]] std::span<const WornOutfit> outfits() const;

  /// The parts, with body chains written out and every name filled in. Their order is the
  /// solver's, whatever the order of the file.
  [[nodiscard]] std::span<const Body> bodies() const;
  [[nodiscard]] std::span<const Constraint> constraints() const;
  [[nodiscard]] std::span<const Strand> strands() const;
  [[nodiscard]] std::span<const Tissue> tissues() const;
  [[nodiscard]] std::span<const Cloth> cloths() const;

  /// The index of the part of that name.
  [[nodiscard]] std::optional<Index> find(PartKind kind, std::string_view name) const;

  /// The bone that a body names, or no_index.
  [[nodiscard]] Index bone_of(Index body) const;

  /// Where a body is on the rest pose, in model space.
  [[nodiscard]] Transform rest_transform(Index body) const;

  /// Likewise for a constraint's frames A and B, whether the rig gives them or not.
  [[nodiscard]] std::array<Transform, 2> rest_frames(Index constraint) const;

  /// The pairs of bones whose tips a strand's `links` join.
  [[nodiscard]] std::vector<std::array<Index, 2>> strand_links(Index strand) const;

  /// The meshes that tissue moves, as indices into Model::meshes.
  [[nodiscard]] std::span<const Index> soft_meshes() const;
  /// The vertices of a mesh that tissue can move, rising. All its other offsets are always zero.
  [[nodiscard]] std::span<const Index> soft_vertices(Index mesh) const;

  /// A cloth's triangles, and the meshes of the model that it is drawn in place of.
  [[nodiscard]] const ClothMesh& cloth_mesh(Index cloth) const;

  /// For the library's own use.
  [[nodiscard]] const BlueprintData& data() const { return *data_; }

 private:
  std::shared_ptr<const BlueprintData> data_;
};

/// Checks a rig against a model and prepares it for simulation. Every mistake is reported, by its
/// JSON path; there is a blueprint only if none is an error.
[[nodiscard]] Result<Blueprint> compile(const Rig& rig, std::shared_ptr<const Model> model);

}  // namespace flounce
