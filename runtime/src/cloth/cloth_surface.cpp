#include "cloth/cloth_surface.hpp"

#include <algorithm>
#include <unordered_map>

namespace flounce {
namespace {

/// Both lie on one triangle of the skin, so between them they ride three vertices at most.
SurfaceAttachment halfway(const SurfaceAttachment& first, const SurfaceAttachment& second) {
  SurfaceAttachment middle{.weights = glm::vec3(0.0F)};
  int used = 0;
  for (const SurfaceAttachment* end : {&first, &second}) {
    for (int corner = 0; corner < 3 && end->weights[corner] > 0.0F; ++corner) {
      int place = 0;
      while (place < used && middle.vertices[place] != end->vertices[corner]) {
        ++place;
      }
      used = std::max(used, place + 1);
      middle.vertices[place] = end->vertices[corner];
      middle.weights[place] += end->weights[corner] / 2.0F;
    }
  }
  return middle;
}

/// Makes four triangles of each of a piece's. It must be the surface's last.
void halve_edges(ClothPiece& piece, ClothSurface& surface) {
  std::unordered_map<std::uint64_t, Index> middles;
  const auto middle_of = [&](Index from, Index to) {
    const auto [found, is_new] = middles.emplace(
        std::uint64_t{std::min(from, to)} << 32U | std::max(from, to), piece.vertex_count);
    if (is_new) {
      const Index first = piece.first_vertex + from;
      const Index second = piece.first_vertex + to;
      const auto add_mean = [&](auto& values) {
        values.push_back((values[first] + values[second]) / 2.0F);
      };
      add_mean(surface.mesh.rest_positions);
      add_mean(surface.mesh.uvs);
      add_mean(surface.mesh.colors);
      add_mean(surface.normals);
      surface.attachments.push_back(
          halfway(surface.attachments[first], surface.attachments[second]));
      ++piece.vertex_count;
    }
    return found->second;
  };
  std::vector<glm::uvec3> quarters;
  for (const glm::uvec3& whole : piece.triangles) {
    const glm::uvec3 middle{middle_of(whole.x, whole.y), middle_of(whole.y, whole.z),
                            middle_of(whole.z, whole.x)};
    quarters.insert(quarters.end(), {{whole.x, middle.x, middle.z},
                                     {middle.x, whole.y, middle.y},
                                     {middle.z, middle.y, whole.z},
                                     middle});
  }
  piece.triangles = std::move(quarters);
}

SkinWeights weights_of(const Model& model, const RestSkin& skin,
                       const SurfaceAttachment& attachment) {
  std::vector<std::pair<float, Index>> sums;
  for (int corner = 0; corner < 3 && attachment.weights[corner] > 0.0F; ++corner) {
    const SkinVertex& source = skin.vertices[attachment.vertices[corner]];
    const Mesh& mesh = model.meshes[source.mesh];
    for (const auto& [skin_bone, weight] : mesh.influences_of(source.index)) {
      const Index bone = mesh.skin[skin_bone].bone;
      const auto known = std::ranges::find(sums, bone, &std::pair<float, Index>::second);
      (known != sums.end() ? *known : sums.emplace_back(0.0F, bone)).first +=
          weight * attachment.weights[corner];
    }
  }
  std::ranges::sort(sums, std::greater());
  sums.resize(4, {0.0F, no_index});
  const glm::vec4 weights(sums[0].first, sums[1].first, sums[2].first, sums[3].first);
  return {{sums[0].second, sums[1].second, sums[2].second, sums[3].second},
          weights / std::max(glm::dot(weights, glm::vec4(1.0F)), 1e-9F)};
}

/// Lists the chosen triangles of the last piece, and its vertices that only others use. Each of the
/// mesh's own triangles has become a run of the piece's.
void sort_piece(const ClothPiece& piece, std::span<const std::uint8_t> chosen,
                ClothSurface& surface) {
  std::vector<bool> is_own(piece.vertex_count, std::ranges::count(chosen, 0) == 0);
  for (std::size_t triangle = 0; triangle < piece.triangles.size(); ++triangle) {
    if (chosen[triangle / (piece.triangles.size() / chosen.size())] != 0) {
      const glm::uvec3& corners = piece.triangles[triangle];
      is_own[corners.x] = is_own[corners.y] = is_own[corners.z] = true;
      surface.triangles.push_back(corners + piece.first_vertex);
    }
  }
  for (Index vertex = 0; vertex < piece.vertex_count; ++vertex) {
    if (!is_own[vertex]) {
      surface.mesh.outside.push_back(piece.first_vertex + vertex);
    }
  }
}

}  // namespace

bool ClothMesh::is_free(Index vertex) const {
  return !std::ranges::binary_search(pinned, vertex) &&
         !std::ranges::binary_search(outside, vertex);
}

float SkinWeights::likeness(const SkinWeights& other) const {
  float shared = 0.0F;
  for (int pair = 0; pair < 16; ++pair) {
    shared += bones[pair / 4] == other.bones[pair % 4]
                  ? std::min(weights[pair / 4], other.weights[pair % 4])
                  : 0.0F;
  }
  return shared;
}

ClothSurface grid_surface(const ClothGrid& grid, const BoneFrame& frame) {
  const glm::uvec2 count(grid.resolution);
  const glm::quat turn = to_quaternion(grid.offset.rotation);
  const auto placed = [&](const glm::vec3& point) {
    return frame.point(to_bone_units(frame, grid.offset.position + turn * point));
  };
  ClothSurface surface;
  ClothPiece piece{.vertex_count = count.x * count.y};
  for (Index row = 0; row < count.y; ++row) {
    for (Index column = 0; column < count.x; ++column) {
      const glm::vec2 uv = glm::vec2(column, row) / glm::vec2(count - 1U);
      surface.mesh.uvs.push_back(uv);
      surface.mesh.rest_positions.push_back(
          placed({(uv.x - 0.5F) * grid.size.x, -uv.y * grid.size.y, 0.0F}));
      if (row == 0 || column == 0) {
        continue;
      }
      // Diagonals alternate, so that it has no grain to hang crookedly by.
      const Index last = row * count.x + column;
      const std::array corners{last, last - count.x, last - count.x - 1, last - 1};
      const Index first = (row + column) % 2;
      piece.triangles.emplace_back(corners[first], corners[first + 1], corners[first + 2]);
      piece.triangles.emplace_back(corners[first + 2], corners[(first + 3) % 4], corners[first]);
    }
  }
  surface.mesh.colors.assign(piece.vertex_count, glm::vec4(1.0F));
  surface.normals.assign(piece.vertex_count, placed({0.0F, 0.0F, 1.0F}) - placed(glm::vec3(0.0F)));
  surface.pinned.resize(piece.vertex_count);
  surface.weights.resize(piece.vertex_count);
  surface.triangles = piece.triangles;
  surface.mesh.pieces.push_back(std::move(piece));
  return surface;
}

std::vector<Index> vertices_on(const ClothGrid& grid, GridSide side) {
  using enum GridSide;
  const glm::uvec2 last(grid.resolution - 1);
  const auto is = [&](GridSide edge, GridSide corner, GridSide other_corner) {
    return side == edge || side == corner || side == other_corner;
  };
  const glm::uvec2 from(is(right, top_right, bottom_right) ? last.x : 0,
                        is(bottom, bottom_left, bottom_right) ? last.y : 0);
  const glm::uvec2 to(is(left, top_left, bottom_left) ? 0 : last.x,
                      is(top, top_left, top_right) ? 0 : last.y);
  std::vector<Index> vertices;
  for (Index row = from.y; row <= to.y; ++row) {
    for (Index column = from.x; column <= to.x; ++column) {
      vertices.push_back(row * (last.x + 1) + column);
    }
  }
  return vertices;
}

ClothSurface mesh_surface(const Model& model, const Garment& garment, int halvings) {
  const RestSkin& skin = garment.skin;
  const std::vector<std::uint8_t> chosen(garment.chosen.begin(), garment.chosen.end());
  std::span<const std::uint8_t> later = chosen;
  ClothSurface surface{.is_subdivided = halvings > 0};
  for (Index first = 0; first < skin.vertices.size();) {
    const Mesh& mesh = model.meshes[skin.vertices[first].mesh];
    ClothPiece piece{skin.vertices[first].mesh, static_cast<Index>(surface.attachments.size()),
                     static_cast<Index>(mesh.positions.size()), mesh.triangles};
    for (Index vertex = 0; vertex < piece.vertex_count; ++vertex, ++first) {
      surface.mesh.rest_positions.push_back(skin.positions[first]);
      surface.mesh.uvs.push_back(mesh.uvs.empty() ? glm::vec2(0.0F) : mesh.uvs[vertex]);
      surface.mesh.colors.push_back(mesh.colors.empty() ? glm::vec4(1.0F) : mesh.colors[vertex]);
      surface.normals.push_back(skin.vertices[first].normal);
      surface.attachments.push_back({.vertices = {first, 0, 0}});
    }
    for (int halving = 0; halving < halvings; ++halving) {
      halve_edges(piece, surface);
    }
    sort_piece(piece, later.first(mesh.triangles.size()), surface);
    later = later.subspan(mesh.triangles.size());
    surface.mesh.pieces.push_back(std::move(piece));
  }
  for (const SurfaceAttachment& attachment : surface.attachments) {
    const auto is_pinned = [&](int corner) {
      return attachment.weights[corner] == 0.0F || garment.pinned[attachment.vertices[corner]];
    };
    surface.pinned.push_back(is_pinned(0) && is_pinned(1) && is_pinned(2));
    surface.weights.push_back(weights_of(model, skin, attachment));
  }
  return surface;
}

}  // namespace flounce
