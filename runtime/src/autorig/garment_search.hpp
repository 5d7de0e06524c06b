#pragma once

#include "autorig/boneless_skirt.hpp"
#include "autorig/chain_groups.hpp"
#include "model/skeleton.hpp"

namespace flounce::rigging {

/// Finds the garment at a triangle: by the bones that swing it, or as the skirt that has none, or
/// else as a connected piece with what lies on it.
class GarmentSearch {
 public:
  GarmentSearch(const ModelFile& file, const Rig& rig);

  /// As GarmentFinder::find.
  [[nodiscard]] const FoundGarment* find(MeshTriangle triangle);

  /// Without the garment's own skin.
  [[nodiscard]] Anatomy body_under(const FoundGarment& garment) const;
  /// Whether the garment's `bones` hold the bone of that name.
  [[nodiscard]] bool takes_bone(const FoundGarment& garment, const std::string& name) const;

 private:
  using Found = std::optional<FoundGarment>;

  /// Nothing if the cloth is empty, or another has any of it.
  [[nodiscard]] Found if_free(Cloth cloth) const;
  [[nodiscard]] const FoundGarment* on_bones(Index group);
  [[nodiscard]] Index group_of_most(const Piece& piece) const;
  [[nodiscard]] Found from_piece(const Piece& piece, const std::string& material);
  [[nodiscard]] bool is_body(const Piece& piece) const;
  [[nodiscard]] float top_of(const Piece& piece) const;
  [[nodiscard]] int halvings_for(const FoundGarment& garment) const;
  /// The fraction of the piece that bones of these roles move.
  [[nodiscard]] float share_of(const Piece& piece, std::initializer_list<Role> roles) const;

  std::shared_ptr<const Model> model_;
  BoneNames names_;
  Anatomy anatomy_;
  SkinPieces pieces_;
  ChainGroups groups_;
  std::vector<MeshTriangle> taken_;  ///< By the rig's cloths; rising.
  Found boneless_skirt_;
  std::map<Index, Found> by_group_;
  std::map<const Piece*, Found> by_piece_;
};

}  // namespace flounce::rigging
