#include "cloth/shared_meshes.hpp"

#include <algorithm>

namespace flounce {
namespace {

/// The pieces of a mesh, each with its cloth.
std::vector<std::pair<Index, ClothPiece*>> sharers_of(Index mesh, std::span<ClothLayout> layouts) {
  std::vector<std::pair<Index, ClothPiece*>> sharers;
  for (Index cloth = 0; cloth < layouts.size(); ++cloth) {
    for (ClothPiece& piece : layouts[cloth].mesh.pieces) {
      if (piece.mesh == mesh) {
        sharers.emplace_back(cloth, &piece);
      }
    }
  }
  return sharers;
}

}  // namespace

void share_meshes(const TriangleOwners& owners, std::span<ClothLayout> layouts) {
  for (Index mesh = 0; mesh < owners.size(); ++mesh) {
    const auto sharers = sharers_of(mesh, layouts);
    if (sharers.size() < 2) {
      continue;
    }
    for (const auto& [cloth, piece] : sharers) {
      std::size_t triangle = 0;
      std::erase_if(piece->triangles, [&, own = cloth, &first = sharers.front()](const auto&) {
        const Index owner = owners[mesh][triangle++];
        return (owner == no_index ? first.first : owner) != own;
      });
      for (Index vertex = 0; vertex < piece->vertex_count; ++vertex) {
        const auto mover = std::ranges::find_if(sharers, [&](const auto& sharer) {
          return layouts[sharer.first].mesh.is_free(sharer.second->first_vertex + vertex);
        });
        if (mover != sharers.end() && mover->first != cloth) {
          layouts[cloth].borrowed.push_back(
              {piece->first_vertex + vertex, mover->first, mover->second->first_vertex + vertex});
        }
      }
    }
  }
}

}  // namespace flounce
