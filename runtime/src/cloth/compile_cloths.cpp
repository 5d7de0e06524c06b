#include "cloth/compile_cloths.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "cloth/backstops.hpp"
#include "cloth/brush_strokes.hpp"
#include "cloth/cloth_surface.hpp"
#include "cloth/shared_meshes.hpp"
#include "collision/collider_names.hpp"
#include "flounce/limits.hpp"
#include "rig/rig_fields.hpp"

namespace flounce {
namespace {

/// What the cloths compiled so far have taken.
struct ClothClaims {
  double vertices = 0.0;
  TriangleOwners owners;
};

/// The mesh's own vertices, and those that halving adds on its edges and inside its triangles.
double vertices_after(const Mesh& mesh, int halvings) {
  std::vector<std::pair<Index, Index>> edges;
  for (const glm::uvec3& triangle : mesh.triangles) {
    for (int corner = 0; corner < 3; ++corner) {
      edges.emplace_back(std::minmax(triangle[corner], triangle[(corner + 1) % 3]));
    }
  }
  std::ranges::sort(edges);
  const auto edge_count = static_cast<double>(std::ranges::unique(edges).begin() - edges.begin());
  const double on_edge = std::exp2(halvings) - 1.0;
  return static_cast<double>(mesh.positions.size()) + edge_count * on_edge +
         static_cast<double>(mesh.triangles.size()) * on_edge * (on_edge - 1.0) / 2.0;
}

/// Compiles one cloth, and reports all its mistakes.
class ClothCompiler {
 public:
  ClothCompiler(const CompileInput<Cloth>& source, std::size_t index, ClothClaims& claims,
                Diagnostics& diagnostics)
      : source_(source),
        index_(static_cast<Index>(index)),
        cloth_(source.parts[index]),
        path_(source.json_paths[index]),
        claims_(claims),
        diagnostics_(diagnostics) {}

  ClothLayout compile() {
    layout_.bodies = find_colliders(cloth_.colliders, source_.bodies, path_, diagnostics_);
    layout_.allows_rest_overlap = cloth_.allow_overlap.value_or(!cloth_.colliders);
    layout_.is_grid = cloth_.grid.has_value();
    const bool is_cut = cloth_.grid ? cut_grid(*cloth_.grid) : cut_mesh();
    for (std::size_t index = 0; index < cloth_.pins.size(); ++index) {
      pin(cloth_.pins[index], indexed(path_ + ".pins", index), is_cut);
    }
    if (!is_cut) {
      return {};
    }
    paint_pins(cloth_.strokes, surface_);
    if (cloth_.grid) {
      layout_.rods = find_rods(*cloth_.grid);
    }
    lay_out_cloth(surface_, cloth_.spacing, layout_);
    if (layout_.triangles.empty()) {
      diagnostics_.error(path_ + (cloth_.grid ? ".grid" : ".mesh"),
                         "the cloth is empty: no triangle of it has any area");
      return {};
    }
    lay_out_tethers(layout_);
    paint_particles(cloth_.strokes, layout_);
    if (cloth_.grid) {
      bind_grid();
      for (std::vector<Index>& rod : layout_.rods) {
        std::ranges::transform(rod, rod.begin(),
                               [&](Index vertex) { return layout_.particle_of(vertex); });
      }
    } else {
      bind_mesh();
    }
    return std::move(layout_);
  }

 private:
  bool cut_grid(const ClothGrid& grid) {
    const Index bone = grid.bone.empty()
                           ? no_index
                           : source_.names.find(grid.bone, path_ + ".grid.bone", diagnostics_);
    if ((bone == no_index && !grid.bone.empty()) || claims_.vertices > limits::cloth_vertices) {
      return false;
    }
    layout_.bones = {bound_bone(bone, bone == no_index ? BoneFrame{} : source_.rest[bone])};
    surface_ = grid_surface(grid, layout_.bones[0].rest);
    return true;
  }

  bool cut_mesh() {
    Garment garment = choose_garment(cloth_, source_, claims_.owners, path_, diagnostics_);
    for (std::size_t vertex = 0, triangle = 0; vertex < garment.skin.vertices.size();) {
      const Index index = garment.skin.vertices[vertex].mesh;
      const Mesh& mesh = source_.model.meshes[index];
      if (!claim(index, garment.chosen, triangle)) {
        return false;
      }
      claims_.vertices += vertices_after(mesh, cloth_.subdivide);
      vertex += mesh.positions.size();
      triangle += mesh.triangles.size();
    }
    if (claims_.vertices > limits::cloth_vertices) {
      diagnostics_.error(path_ + (cloth_.subdivide > 0 ? ".subdivide" : ".mesh"),
                         too_many_cloth_vertices(claims_.vertices));
    }
    if (garment.skin.vertices.empty() || claims_.vertices > limits::cloth_vertices) {
      return false;
    }
    surface_ = mesh_surface(source_.model, garment, cloth_.subdivide);
    skin_ = std::move(garment.skin);
    return true;
  }

  /// Takes the chosen triangles of a mesh, which start at `first`.
  bool claim(Index mesh, const std::vector<bool>& chosen, std::size_t first) {
    const std::string name = in_quotes(source_.model.meshes[mesh].name);
    std::vector<Index>& owners = claims_.owners[mesh];
    for (std::size_t triangle = 0; triangle < owners.size(); ++triangle) {
      if (owners[triangle] == no_index) {
        owners[triangle] = chosen[first + triangle] ? index_ : no_index;
        continue;
      }
      const Cloth& other = source_.parts[owners[triangle]];
      if (chosen[first + triangle]) {
        diagnostics_.error(path_ + ".mesh", fmt::format("mesh {} is already the cloth {}", name,
                                                        in_quotes(other.name)));
        return false;
      }
      if (cloth_.subdivide > 0 || other.subdivide > 0) {
        diagnostics_.error(path_ + ".subdivide",
                           fmt::format("mesh {} is shared with the cloth {}, so neither may "
                                       "subdivide it",
                                       name, in_quotes(other.name)));
        return false;
      }
    }
    return true;
  }

  [[nodiscard]] float weight_on(Index bone, Index vertex) const {
    if (cloth_.grid) {
      return bone == layout_.bones[0].bone ? 1.0F : 0.0F;
    }
    const SurfaceAttachment& attachment = surface_.attachments[vertex];
    float weight = 0.0F;
    for (int corner = 0; corner < 3; ++corner) {
      const SkinVertex& source = skin_.vertices[attachment.vertices[corner]];
      const Mesh& mesh = source_.model.meshes[source.mesh];
      for (const Influence& influence : mesh.influences_of(source.index)) {
        weight += mesh.skin[influence.skin_bone].bone == bone
                      ? influence.weight * attachment.weights[corner]
                      : 0.0F;
      }
    }
    return weight;
  }

  /// How far a vertex is from being chosen: 0 or less if it is. The slack allows for rounding.
  [[nodiscard]] float shortfall(const Pin& pin, Index bone, Index vertex) const {
    constexpr float slack = 1e-5F;
    const glm::vec3& position = surface_.mesh.rest_positions[vertex];
    return (pin.above      ? *pin.above - position.y
            : pin.position ? glm::distance(*pin.position, position) - pin.radius
                           : pin.min_weight - weight_on(bone, vertex)) -
           slack;
  }

  [[nodiscard]] std::string describe_nearest(Index vertex, Index bone) const {
    if (bone == no_index) {
      const glm::vec3& point = surface_.mesh.rest_positions[vertex];
      return fmt::format("the nearest is at [{}, {}, {}]", to_text(point.x), to_text(point.y),
                         to_text(point.z));
    }
    const float weight = weight_on(bone, vertex);
    return weight > 0.0F
               ? "the most weight that one has on the bone is " + to_text(weight)
               : R"(none is skinned to that bone, so choose them by "above" or "position")";
  }

  void pin(const Pin& pin, const std::string& path, bool is_cut) {
    const Index bone =
        pin.bone.empty() ? no_index : source_.names.find(pin.bone, path + ".bone", diagnostics_);
    if (!is_cut || (bone == no_index && !pin.bone.empty())) {
      return;
    }
    if (pin.side && cloth_.grid) {
      for (const Index vertex : vertices_on(*cloth_.grid, *pin.side)) {
        surface_.pinned[vertex] = true;
      }
      return;
    }
    std::pair nearest(std::numeric_limits<float>::max(), Index{0});
    for (Index vertex = 0; vertex < surface_.pinned.size(); ++vertex) {
      if (std::ranges::binary_search(surface_.mesh.outside, vertex)) {
        continue;
      }
      const float missed_by = shortfall(pin, bone, vertex);
      surface_.pinned[vertex] = surface_.pinned[vertex] || missed_by <= 0.0F;
      nearest = std::min(nearest, {missed_by, vertex});
    }
    if (nearest.first > 0.0F) {
      diagnostics_.error(path, "pins no vertex; " + describe_nearest(nearest.second, bone));
    }
  }

  [[nodiscard]] std::vector<Index> find_morphs() const {
    std::set<Index> morphs;
    for (const ClothPiece& piece : layout_.mesh.pieces) {
      for (const MorphTarget& target : source_.model.meshes[piece.mesh].morph_targets) {
        if (std::ranges::any_of(target.positions.entries(), [&](const auto& entry) {
              const auto& [vertex, offset] = entry;
              return !std::ranges::binary_search(layout_.mesh.outside, piece.first_vertex + vertex);
            })) {
          morphs.insert(target.morph);
        }
      }
    }
    return {morphs.begin(), morphs.end()};
  }

  void bind_grid() {
    for (std::size_t block = 0; block < layout_.blocks; ++block) {
      BoneTerm term;
      term.weight.fill(1.0F);
      for (std::size_t lane = 0; lane < simd::block_size; ++lane) {
        term.point.set(
            lane, layout_.rest[simd::Slot{block, lane}.index()] - layout_.bones[0].rest.position);
      }
      layout_.binding.bones.append({&term, 1});
      layout_.binding.morphs.append({});
    }
  }

  void bind_mesh() {
    std::vector<SurfaceAttachment> attachments;
    attachments.reserve(layout_.spare());
    for (const Index vertex : layout_.particle_vertices) {
      attachments.push_back(surface_.attachments[vertex]);
    }
    SkinBinder binder(source_.model, source_.rest, skin_, layout_.bones);
    layout_.binding = binder.bind(attachments);
    std::vector<float> pulls(layout_.bones.size());
    for (std::size_t block = 0;
         block < (layout_.pin_blocks > 0 ? layout_.pin_blocks : layout_.blocks); ++block) {
      for (const BoneTerm& term : layout_.binding.bones[block]) {
        pulls[term.bone] += simd::sum_of(term.weight);
      }
    }
    layout_.carrier = static_cast<Index>(std::ranges::max_element(pulls) - pulls.begin());
    if (!layout_.drawn.empty()) {
      layout_.drawn_binding = binder.bind(surface_.attachments);
    }
    layout_.morphs = find_morphs();
    if (surface_.is_subdivided) {
      layout_.sources = std::move(surface_.attachments);
    }
  }

  /// Gives the vertices of each rod that is free to move. One on two pins is not, for a grid rides
  /// one bone; it is pinned whole, which also tethers the cloth square to it.
  std::vector<std::vector<Index>> find_rods(const ClothGrid& grid) {
    const std::array<std::string_view, 4> edges{"top", "bottom", "left", "right"};
    std::vector<std::vector<Index>> rods;
    for (std::size_t side = 0; side < edges.size(); ++side) {
      if (std::ranges::count(cloth_.rods, edges[side]) > 0) {
        rods.push_back(vertices_on(grid, static_cast<GridSide>(side)));
      }
    }
    const auto pin_if_held = [&](const std::vector<Index>& rod) {
      const bool held =
          std::ranges::count_if(rod, [&](Index vertex) { return surface_.pinned[vertex]; }) > 1;
      for (const Index vertex : rod) {
        surface_.pinned[vertex] = surface_.pinned[vertex] || held;
      }
      return held;
    };
    std::erase_if(rods, pin_if_held);
    return rods;
  }

  const CompileInput<Cloth>& source_;
  Index index_;
  const Cloth& cloth_;
  const std::string& path_;
  ClothClaims& claims_;
  Diagnostics& diagnostics_;
  RestSkin skin_;
  ClothSurface surface_;
  ClothLayout layout_;
};

}  // namespace

std::vector<ClothLayout> compile_cloths(const CompileInput<Cloth>& source,
                                        const std::vector<bool>& is_swung,
                                        Diagnostics& diagnostics) {
  ClothClaims claims;
  for (const Mesh& mesh : source.parts.empty() ? std::span<const Mesh>() : source.model.meshes) {
    claims.owners.emplace_back(mesh.triangles.size(), no_index);
  }
  for (const Cloth& cloth : source.parts) {  // If the grids alone are too many, validate says so.
    claims.vertices +=
        cloth.grid ? static_cast<double>(cloth.grid->resolution.x) * cloth.grid->resolution.y : 0.0;
  }
  std::vector<ClothLayout> layouts;
  layouts.reserve(source.parts.size());
  for (std::size_t index = 0; index < source.parts.size(); ++index) {
    layouts.push_back(ClothCompiler(source, index, claims, diagnostics).compile());
  }
  if (diagnostics.has_errors()) {
    return layouts;
  }
  share_meshes(claims.owners, layouts);
  lay_out_layers(layouts, diagnostics);
  std::optional<BodySkin> body;
  for (std::size_t index = 0; index < layouts.size(); ++index) {
    if (source.parts[index].backstop && !source.parts[index].grid) {
      (body ? *body : body.emplace(source, is_swung, layouts)).bind_backstops(layouts[index]);
    }
  }
  return layouts;
}

}  // namespace flounce
