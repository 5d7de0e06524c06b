#include <fmt/core.h>

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>
#include <map>

#include "assets/mmd/mmd.hpp"
#include "assets/mmd/pmx_parts.hpp"
#include "base/math.hpp"
#include "io/source_file.hpp"
#include "model/bone_frame.hpp"
#include "model/loose_mesh.hpp"
#include "model/mmd_colors.hpp"

namespace flounce::pmx {
namespace {

/// Groups only name other morphs, and any number of meshes may share a vertex, so a small file
/// could ask for any amount of memory.
class OffsetBudget {
 public:
  void spend(std::size_t offsets) {
    spent_ += offsets;
    if (spent_ > most_vectors) {
      throw BadFile(fmt::format("its morphs come to over {} vertex offsets", most_vectors));
    }
  }

 private:
  std::size_t spent_ = 0;
};

class MeshMaker {
 public:
  MeshMaker(const Document& file, const BoneOrder& order, Model& model, Diagnostics& diagnostics)
      : file_(file),
        order_(order),
        model_(model),
        diagnostics_(diagnostics),
        rest_(rest_frames(model)),
        copies_(file.vertices.size()) {}

  void make() {
    std::span<const Index> corners = file_.corners;
    for (Index material = 0; material < file_.materials.size(); ++material) {
      const std::size_t count = file_.materials[material].corner_count;
      if (file_.materials[material].has_faces) {
        add_mesh(material, corners.first(count));
      }
      corners = corners.subspan(count);
    }
    for (Index morph = 0; morph < file_.morphs.size(); ++morph) {
      add_targets(morph);
    }
  }

 private:
  /// One of the file's vertices, as a mesh has it.
  struct Copy {
    Index mesh;
    Index vertex;
  };

  void add_mesh(Index material, std::span<const Index> corners) {
    const std::string& name = model_.materials[material].name;
    LooseMesh loose{{.name = name, .node = 0, .material = material}};
    slots_.clear();
    lost_weights_ = false;
    for (std::size_t first = 0; first < corners.size(); first += 3) {
      const std::span<const Index> face = corners.subspan(first, 3);
      if (std::ranges::max(face) < file_.vertices.size()) {
        const glm::uvec3 own{copy(face[0], loose), copy(face[1], loose), copy(face[2], loose)};
        loose.mesh.triangles.emplace_back(own.x, own.z, own.y);  // A mirror reverses the winding.
      }
    }
    if (loose.mesh.triangles.size() < corners.size() / 3) {
      warn_of(diagnostics_, "materials", material, name,
              "has faces on vertices that do not exist; they are left out");
    }
    if (lost_weights_) {
      warn_of(diagnostics_, "materials", material, name,
              "has weights on bones that do not exist; they are left out");
    }
    if (std::vector<float>& widths = loose.mesh.outline_widths;
        std::ranges::count(widths, 1.0F) == std::ssize(widths)) {
      widths = std::vector<float>();
    }
    if (!loose.mesh.triangles.empty()) {
      model_.meshes.push_back(finish_mesh(std::move(loose), Welding::keep_numbering));
    }
  }

  /// The mesh's index for one of the file's vertices, which is added if it is new.
  Index copy(Index file_vertex, LooseMesh& loose) {
    const auto mesh = static_cast<Index>(model_.meshes.size());
    std::vector<Copy>& copies = copies_[file_vertex];
    if (copies.empty() || copies.back().mesh != mesh) {
      const Vertex& vertex = file_.vertices[file_vertex];
      copies.push_back({mesh, static_cast<Index>(loose.mesh.positions.size())});
      loose.mesh.positions.push_back(vertex.position * mmd_mirror);
      loose.mesh.normals.push_back(vertex.normal * mmd_mirror);
      loose.mesh.uvs.push_back(vertex.uv);
      loose.mesh.file_vertices.push_back(file_vertex);
      loose.mesh.outline_widths.push_back(vertex.outline_width);
      loose.weights.push_back(weights_of(vertex, loose.mesh));
      if (vertex.skinning == Skinning::dual_quaternion) {
        loose.mesh.dual_quaternion_vertices.push_back(copies.back().vertex);
      } else if (vertex.skinning == Skinning::spherical) {
        add_spherical(vertex, copies.back().vertex, loose.weights.back(), loose.mesh);
      }
    }
    return copies.back().vertex;
  }

  /// R0 and R1 are shifted so that they blend to C, and each bone carries a point halfway to its
  /// own.
  static void add_spherical(const Vertex& vertex, Index place, std::span<const Influence> weights,
                            Mesh& mesh) {
    const glm::vec3 center = vertex.spherical[0];
    const glm::vec3 first = vertex.spherical[1];
    const glm::vec3 second = vertex.spherical[2];
    if (weights.size() != 2 || !is_finite(center + first + second)) {
      return;  // One bone turns it rigidly.
    }
    const float t = weights[1].weight;
    const auto anchor = [&](const glm::vec3& own) {
      return (center + (own - glm::mix(first, second, t)) / 2.0F) * mmd_mirror;
    };
    mesh.spherical_vertices.push_back({place,
                                       {weights[0].skin_bone, weights[1].skin_bone},
                                       t,
                                       center * mmd_mirror,
                                       {anchor(first), anchor(second)}});
  }

  std::vector<Influence> weights_of(const Vertex& vertex, Mesh& mesh) {
    std::vector<Influence> weights;
    for (int i = 0; i < 4; ++i) {
      const Index bone = vertex.bones.at(i);
      if (bone == no_index || !std::isfinite(vertex.weights[i]) || vertex.weights[i] <= 0.0F) {
        continue;
      }
      if (order_[bone] == no_index) {
        lost_weights_ = true;
      } else {
        weights.push_back({slot_of(order_[bone], mesh), vertex.weights[i]});
      }
    }
    if (weights.empty()) {
      weights.push_back({slot_of(mesh.node, mesh), 1.0F});
    }
    return weights;
  }

  Index slot_of(Index bone, Mesh& mesh) {
    return index_or_add(slots_, bone, mesh.skin, [&] {
      return SkinBone{bone, glm::translate(glm::mat4(1.0F), -rest_[bone].position)};
    });
  }

  void add_targets(Index morph) {
    struct Offsets {
      std::vector<SparseVector<glm::vec3>::Entry> positions;
      std::vector<SparseVector<glm::vec2>::Entry> uvs;
    };
    std::map<Index, Offsets> by_mesh;
    bool lost = false;
    const auto copies_of = [&](Index vertex, const glm::vec3& offset) {
      const bool is_usable = vertex < copies_.size() && is_finite(offset);
      lost = lost || !is_usable;
      budget_.spend(is_usable ? copies_[vertex].size() : 0);
      return is_usable ? copies_[vertex] : std::span<const Copy>();
    };
    for (const MorphOffset& offset : file_.morphs[morph].vertices) {
      for (const auto [mesh, vertex] : copies_of(offset.subject, offset.translation)) {
        by_mesh[mesh].positions.push_back({vertex, offset.translation * mmd_mirror});
      }
    }
    for (const UvOffset& uv : file_.morphs[morph].uvs) {
      for (const auto [mesh, vertex] : copies_of(uv.vertex, {uv.offset, 0.0F})) {
        by_mesh[mesh].uvs.push_back({vertex, uv.offset});
      }
    }
    for (auto& [index, offsets] : by_mesh) {
      constexpr std::size_t offsets_per_target = 8;  // The room that an empty one takes.
      budget_.spend(offsets_per_target);
      Mesh& mesh = model_.meshes[index];
      const std::size_t count = mesh.positions.size();
      const std::size_t uv_count = offsets.uvs.empty() ? 0 : count;
      mesh.morph_targets.push_back(
          {.morph = morph,
           .positions = SparseVector<glm::vec3>::of(count, std::move(offsets.positions)),
           .uvs = SparseVector<glm::vec2>::of(uv_count, std::move(offsets.uvs))});
    }
    if (lost) {
      warn_of(diagnostics_, "morphs", morph, file_.morphs[morph].name,
              "moves a vertex that does not exist, or by no finite amount; that part is left out");
    }
  }

  const Document& file_;
  const BoneOrder& order_;
  Model& model_;
  Diagnostics& diagnostics_;
  std::vector<BoneFrame> rest_;
  std::vector<std::vector<Copy>> copies_;  ///< For each of the file's vertices.
  OffsetBudget budget_;
  std::map<Index, Index> slots_;  ///< The present mesh's skin, by bone.
  bool lost_weights_ = false;     ///< In the present mesh.
};

void append_weighted(const Morph& part, float weight, Morph& group) {
  for (const auto list : {&Morph::vertices, &Morph::bones}) {
    for (const auto& [subject, translation, rotation] : part.*list) {
      (group.*list)
          .push_back({subject, translation * weight,
                      from_rotation_vector(to_rotation_vector(rotation) * weight)});
    }
  }
  for (const auto& [vertex, offset] : part.uvs) {
    group.uvs.push_back({vertex, offset * weight});
  }
  for (const MaterialMorph& change : part.materials) {
    group.materials.push_back(weighted(change, weight));
  }
}

}  // namespace

// MMD does not follow a group inside a group.
void flatten_groups(std::vector<Morph>& morphs, Diagnostics& diagnostics) {
  const auto is_usable = [&](const MorphMember& member) {
    return member.morph < morphs.size() && morphs[member.morph].members.empty();
  };
  OffsetBudget budget;
  for (const Morph& group : morphs) {
    for (const MorphMember& member : group.members) {
      if (is_usable(member)) {
        // A listed offset takes the room of three in a mesh, and a material's of twenty.
        const Morph& part = morphs[member.morph];
        budget.spend((part.vertices.size() + part.bones.size() + part.uvs.size()) * 3 +
                     part.materials.size() * 20);
      }
    }
  }
  for (std::size_t index = 0; index < morphs.size(); ++index) {
    Morph& group = morphs[index];
    for (const MorphMember& member : group.members) {
      if (is_usable(member)) {
        append_weighted(morphs[member.morph], member.weight, group);
      }
    }
    if (!std::ranges::all_of(group.members, is_usable)) {
      warn_of(diagnostics, "morphs", index, group.name,
              "holds a morph that does not exist, or another group; that part is left out");
    }
  }
}

void add_meshes(const Document& file, const BoneOrder& order, Model& model,
                Diagnostics& diagnostics) {
  MeshMaker(file, order, model, diagnostics).make();
}

}  // namespace flounce::pmx
