// Stands a figure in VRM's T-pose. Skin follows its nodes, so no vertex changes.
#include <glm/gtc/type_ptr.hpp>

#include "assets/units.hpp"
#include "bake/nodes.hpp"
#include "base/portable_math.hpp"
#include "export/new_vrm.hpp"
#include "flounce/skinning.hpp"

namespace flounce::exporting {
namespace {

glm::mat4 matrix_of(const Rigid& rigid) {
  return to_matrix(Transform{rigid.position, rigid.rotation});
}

bool is_identity(const glm::mat3& matrix) {
  const glm::mat3 change = matrix - glm::mat3(1.0F);
  return length_squared(change[0]) + length_squared(change[1]) + length_squared(change[2]) < 1e-8F;
}

class PoseFreezer {
 public:
  PoseFreezer(const Conversion& conversion, std::span<const std::size_t> parents)
      : model_(*conversion.source.model),
        roles_(conversion.roles),
        file_(conversion.file),
        parents_(parents),
        old_parents_(parents_of_nodes(file_.glb.root)),
        rest_(rest_frames(model_)),
        t_pose_(to_t_pose(model_, roles_, rest_, false, leeway)),
        nodes_(parents.size()) {
    for (Index bone = 0; bone < rest_.size(); ++bone) {
      nodes_[file_.bone_nodes[bone]].bone = bone;
    }
    for (const auto& [role, bone] : roles_) {
      nodes_[file_.bone_nodes[bone]].role = role;
    }
    for (std::size_t node = 0; node < parents.size(); ++node) {
      (parents[node] == no_node ? tops_ : nodes_[parents[node]].children).push_back(node);
    }
  }

  FrozenPose run(const GltfDocument& before) {
    for (std::vector<std::size_t> waiting = tops_; !waiting.empty();) {
      const std::size_t node = waiting.back();
      waiting.pop_back();
      pose(node);
      std::ranges::copy(nodes_[node].children, std::back_inserter(waiting));
    }
    const glm::vec3 shift = shift_to_origin();
    for (Node& node : nodes_) {
      node.posed.position += shift;
    }
    write_scene();
    for (std::size_t node = 0; node < nodes_.size(); ++node) {
      write_node(node);
    }
    for (std::size_t skin = 0; skin < list_in(before.root(), "skins").size(); ++skin) {
      rebind(before, file_.glb.root["skins"][skin]);
    }
    file_.metres_per_unit = 1.0F;
    return {t_pose_.facing};
  }

 private:
  /// VRM defines the pose by eye, so a limb that is this near to it is left as it was modelled.
  static constexpr float leeway = glm::radians(5.0F);

  struct Node {
    Index bone = no_index;  ///< One that has none lies on its parent.
    std::string role;
    std::vector<std::size_t> children;
    glm::quat turn = no_rotation;  ///< From the model's rest pose.
    Rigid posed;
  };

  [[nodiscard]] BoneFrame frame_of(std::size_t node) const {
    while (node != no_node && nodes_[node].bone == no_index) {
      node = old_parents_[node];
    }
    return node == no_node ? BoneFrame() : rest_[nodes_[node].bone];
  }

  /// What a node's own scale, and the file's unit, did to all that it carries.
  [[nodiscard]] glm::mat3 stretch_of(std::size_t node) const {
    const BoneFrame frame = frame_of(node);
    return glm::mat3_cast(glm::conjugate(frame.rotation)) * frame.linear * file_.metres_per_unit;
  }

  /// A thumb is level, and halfway between the fingers and the front.
  [[nodiscard]] glm::quat thumb_turn(const Node& node, const glm::quat& inherited) const {
    constexpr float natural_bend = glm::radians(20.0F);
    const std::string side = node.role.starts_with("left") ? "left" : "right";
    const Index next = node.role.ends_with("Distal")     ? no_index
                       : node.role.ends_with("Proximal") ? bone_in(roles_, side + "ThumbDistal")
                                                         : bone_in(roles_, side + "ThumbProximal");
    if (next == no_index) {
      return inherited;
    }
    const glm::vec3 aim = glm::normalize(glm::vec3(side == "left" ? 1.0F : -1.0F, 0.0F, 1.0F));
    const glm::vec3 along =
        direction_or(inherited * (rest_[next].position - rest_[node.bone].position), aim);
    return glm::dot(along, aim) > portable::cos(natural_bend)
               ? inherited
               : shortest_turn(along, aim) * inherited;
  }

  void pose(std::size_t index) {
    Node& node = nodes_[index];
    const std::size_t above = parents_[index];
    const glm::quat inherited = above == no_node ? t_pose_.facing : nodes_[above].turn;
    const BoneFrame frame = frame_of(index);
    node.turn = inherited;
    if (node.role.find("Thumb") != std::string::npos) {
      node.turn = thumb_turn(node, inherited);
    } else if (!node.role.empty()) {
      node.turn = t_pose_.rotations[node.bone] * glm::conjugate(frame.rotation);
    }
    const glm::vec3 base = above == no_node ? glm::vec3(0.0F) : nodes_[above].posed.position;
    node.posed = {base + inherited * (frame.position - frame_of(above).position),
                  glm::normalize(node.turn * frame.rotation)};
  }

  [[nodiscard]] const Node& node_on(Index bone) const { return nodes_[file_.bone_nodes[bone]]; }

  [[nodiscard]] bool is_on_foot(Index bone) const {
    std::size_t node = file_.bone_nodes[bone];
    while (node != no_node && !nodes_[node].role.ends_with("Foot")) {
      node = parents_[node];
    }
    return node != no_node;
  }

  /// The height of the lowest skin that the feet move.
  [[nodiscard]] std::optional<float> sole_height() const {
    std::vector<glm::mat4> matrices;
    std::vector<bool> on_foot;
    for (Index bone = 0; bone < rest_.size(); ++bone) {
      const glm::mat3 stretch = stretch_of(file_.bone_nodes[bone]) / file_.metres_per_unit;
      matrices.push_back(matrix_of(node_on(bone).posed) * glm::mat4(stretch));
      on_foot.push_back(is_on_foot(bone));
    }
    std::optional<float> lowest;
    std::vector<glm::vec3> points;
    for (const Mesh& mesh : model_.meshes) {
      points.resize(mesh.positions.size());
      skin_mesh(mesh, {.bone_matrices = matrices}, points);
      for (std::size_t vertex = 0; vertex < points.size(); ++vertex) {
        if (std::ranges::any_of(mesh.influences_of(vertex), [&](const Influence& influence) {
              return influence.weight > 0.25F && on_foot[mesh.skin[influence.skin_bone].bone];
            })) {
          lowest = std::min(lowest.value_or(points[vertex].y), points[vertex].y);
        }
      }
    }
    return lowest;
  }

  /// Onto the floor and over the origin, on each axis where the figure is clearly off them.
  [[nodiscard]] glm::vec3 shift_to_origin() const {
    const glm::vec3 hips = node_on(roles_.at("hips")).posed.position;
    const float leg = glm::distance(hips, node_on(roles_.at("leftFoot")).posed.position);
    const glm::vec3 place(hips.x, sole_height().value_or(0.0F), hips.z);
    // Upright hips are often well ahead of the feet, or behind them.
    const glm::vec3 allowed = glm::vec3(0.01F, 0.005F, 0.15F) * leg;
    return glm::mix(glm::vec3(0.0F), -place, glm::greaterThan(glm::abs(place), allowed));
  }

  /// A node that is now on top is shown if the tree that it came from was.
  void write_scene() {
    GltfJson& scene = file_.glb.root["scenes"][0];
    const GltfJson shown = lenient(scene, "nodes", GltfJson());
    scene["nodes"] = GltfJson::array();
    for (const std::size_t top : tops_) {
      bool is_shown = shown.is_null();
      for (std::size_t node = top; node != no_node; node = old_parents_[node]) {
        is_shown = is_shown || std::count(shown.begin(), shown.end(), node) > 0;
      }
      if (is_shown) {
        scene["nodes"].push_back(top);
      }
    }
  }

  void write_node(std::size_t index) {
    const Node& node = nodes_[index];
    GltfJson& entry = file_.node(index);
    // Those that it had keep their order.
    GltfJson children = list_in(entry, "children");
    children.erase(std::remove_if(children.begin(), children.end(),
                                  [&](std::size_t child) { return parents_[child] != index; }),
                   children.end());
    std::ranges::copy_if(node.children, std::back_inserter(children),
                         [&](std::size_t child) { return old_parents_[child] != index; });
    for (const char* key : {"children", "matrix", "translation", "rotation", "scale"}) {
      entry.erase(key);
    }
    if (!children.empty()) {
      entry["children"] = std::move(children);
    }
    if (entry.contains("skin") && !entry.contains("children")) {
      return;  // glTF ignores its place.
    }
    const std::size_t above = parents_[index];
    const Rigid local = above == no_node ? node.posed : inverse(nodes_[above].posed) * node.posed;
    set_transform(entry, {local.position, glm::normalize(local.rotation)}, 1.0F);
    if (entry.contains("mesh") && !entry.contains("skin") && !is_identity(stretch_of(index))) {
      move_mesh_to_child(index);
    }
  }

  /// A mesh with no skin needs its scale, so a child takes both.
  void move_mesh_to_child(std::size_t node) {
    const std::size_t holder =
        add_node(file_.glb, lenient(file_.node(node), "name", std::string()) + "_mesh", node);
    set_transform(file_.node(holder), to_transform(glm::mat4(stretch_of(node))), 1.0F);
    for (const char* key : {"mesh", "weights"}) {
      if (file_.node(node).contains(key)) {
        file_.node(holder)[key] = file_.node(node)[key];
        file_.node(node).erase(key);
      }
    }
    if (auto morphs = file_.node_morphs.extract(node)) {
      file_.node_morphs[holder] = std::move(morphs.mapped());
    }
  }

  /// A skin's matrices take the scale that its joints gave up.
  void rebind(const GltfDocument& before, GltfJson& skin) {
    skin.erase("skeleton");  // It may be below some of the joints now.
    const auto joints = skin.at("joints").get<std::vector<std::size_t>>();
    if (std::ranges::all_of(joints,
                            [&](std::size_t node) { return is_identity(stretch_of(node)); })) {
      return;
    }
    const std::vector<float> numbers = skin.contains("inverseBindMatrices")
                                           ? before.numbers(skin["inverseBindMatrices"], 16)
                                           : std::vector<float>();
    std::vector<glm::mat4> matrices;
    for (std::size_t joint = 0; joint < joints.size(); ++joint) {
      const glm::mat4 bind =
          16 * joint < numbers.size() ? glm::make_mat4(&numbers[16 * joint]) : glm::mat4(1.0F);
      matrices.emplace_back(glm::mat4x3(glm::mat4(stretch_of(joints[joint])) * bind));
    }
    skin["inverseBindMatrices"] = file_.glb.add_elements(matrices, AccessorUse::other);
  }

  const Model& model_;
  const Humanoid& roles_;
  FigureFile& file_;
  std::span<const std::size_t> parents_;
  std::vector<std::size_t> old_parents_;
  std::vector<BoneFrame> rest_;
  TPose t_pose_;
  std::vector<Node> nodes_;
  std::vector<std::size_t> tops_;
};

}  // namespace

FrozenPose freeze_t_pose(const Conversion& conversion, const GltfDocument& before,
                         std::span<const std::size_t> parents) {
  return PoseFreezer(conversion, parents).run(before);
}

}  // namespace flounce::exporting
