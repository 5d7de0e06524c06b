#include <algorithm>
#include <deque>
#include <set>

#include "autorig/chain_groups.hpp"
#include "autorig/lock_shape.hpp"
#include "autorig/survey.hpp"
#include "flounce/added_bones.hpp"
#include "model/point_search.hpp"

namespace flounce {
namespace {

// Fractions of the model's size.
constexpr float shortest_lock = 0.04F;
constexpr float shortest_sheet = 0.2F;
constexpr float usual_link = 0.06F;
constexpr float bundle_reach = 0.015F;  ///< Ribbons of hair that stay this near swing as one.

constexpr float most_links = 6.0F;

}  // namespace

struct LockFinder::Impl {
  Impl(const ModelFile& file, const Rig& rig)
      : model(file.model),
        anatomy(rigging::surveyed(file, rig)),
        pieces(*model),
        groups(anatomy, pieces) {}

  /// The bone that has over half of a vertex's weight, or no_index.
  [[nodiscard]] Index holder_of(Index vertex) const {
    Index holder = no_index;
    pieces.for_each_bone(vertex,
                         [&](Index bone, float weight) { holder = weight > 0.5F ? bone : holder; });
    return holder;
  }

  /// The middle of the skin on a bone that a mesh hangs from.
  [[nodiscard]] glm::vec3 core_of(Index bone) const {
    glm::vec3 core = anatomy.position(bone);
    // A median is not drawn far by the hair that is on the bone as well.
    for (int axis = 0; axis < 3 && !anatomy.bones[bone].skin.empty(); ++axis) {
      core[axis] = quantile_of(anatomy.bones[bone].skin, 0.5F,
                               [&](const glm::vec3& point) { return point[axis]; });
    }
    // But long hair can outweigh a head, which lies above its joint.
    if (anatomy.bones[bone].role == rigging::Role::head) {
      core.y = std::max(core.y, anatomy.position(bone).y);
    }
    return core;
  }

  /// A lock is long, stands clear of the core that a skull or a sleeve goes round, and ends free.
  [[nodiscard]] bool is_lock(const rigging::LockShape& shape, const glm::vec3& core,
                             const std::set<Index>& sewn) const {
    const float middle = (shape.start() + shape.end()) / 2.0F;
    const rigging::CrossSection section = shape.section_at(middle);
    const float length = shape.end() - shape.start();
    const bool is_slender = length > 5.0F * section.radius;  // Unlike an eye, or a buckle.
    return length > (is_slender ? shortest_lock : shortest_sheet) * anatomy.size &&
           glm::distance(section.middle, core) > section.radius &&
           std::ranges::none_of(shape.points(), [&](Index point) {
             return shape.distance_of(point) > middle && sewn.contains(point);
           });
  }

  [[nodiscard]] std::string name_for(Index mesh, Index bone) const {
    using rigging::Role;
    Role role = rigging::role_of_mesh(*model, mesh);
    if (!rigging::swings(role)) {
      const bool is_on_head =
          anatomy.bones[bone].role == Role::head || anatomy.is_under(bone, Role::head);
      const bool is_on_hips = anatomy.bones[bone].role != Role::leg &&
                              std::ranges::any_of(anatomy.bones[bone].children, [&](Index child) {
                                return anatomy.bones[child].role == Role::leg;
                              });
      role = is_on_head ? Role::hair : is_on_hips ? Role::tail : Role::accessory;
    }
    std::string name = rigging::word_for(role);
    name.front() = static_cast<char>(name.front() - 'a' + 'A');
    return name;
  }

  /// Gives each place of the lock its distance down the chain, in bones. The top half of a bone's
  /// length stays with the holder, as does hair while it lies on top of the head.
  [[nodiscard]] std::map<Index, float> lay_chain(const rigging::LockShape& shape,
                                                 const glm::vec3& core, RigidLock& lock) const {
    const float whole = shape.end() - shape.start();
    const float links =
        std::clamp(std::round(whole / (usual_link * anatomy.size)), 2.0F, most_links);
    const float skull = glm::distance(shape.section_at(shape.start()).middle, core);
    const auto lies_on_top = [&](float distance) {
      const glm::vec3 away = shape.section_at(distance).middle - core;
      return away.y > 0.5F * skull && glm::length(away) < 1.2F * skull;
    };
    float first = shape.start() + whole / (2.0F * links + 1.0F);
    while (first < shape.start() + 0.35F * whole && lies_on_top(first)) {
      first += 0.05F * whole;
    }
    const float link = (shape.end() - first) / links;
    for (int joint = 0; joint <= static_cast<int>(links); ++joint) {
      // The very end of a wide hem is one of its corners, so the last joint is aimed from above.
      const float at = std::min(static_cast<float>(joint), links - 0.5F);
      const glm::vec3 middle = shape.section_at(first + at * link).middle;
      lock.joints.push_back(at < static_cast<float>(joint) ? 2.0F * middle - lock.joints.back()
                                                           : middle);
    }
    std::map<Index, float> places;
    for (const Index place : shape.points()) {
      places[place] = (shape.distance_of(place) - first) / link;
    }
    return places;
  }

  /// Adds the pieces that lie wholly along the lock, by the nearest of its places.
  void add_bundle(const rigging::Piece& own, const std::string& material, Index holder,
                  std::map<Index, float>& places) {
    const RestSkin& skin = pieces.skin();
    std::vector<glm::vec3> points;
    std::vector<float> alongs;
    for (const auto& [place, along] : places) {
      points.push_back(skin.positions[place]);
      alongs.push_back(along);
    }
    std::vector<glm::uvec3> triangles = own.triangles;
    std::erase_if(triangles, [&](const glm::uvec3& corners) {
      return !places.contains(skin.vertices[corners.x].place);
    });
    const rigging::Surface surface(std::move(triangles), skin.positions);
    const PointSearch search(points);
    const auto is_beside = [&](Index vertex) {
      return holder_of(vertex) == holder &&
             surface.nearest(skin.positions[vertex], bundle_reach * anatomy.size);
    };
    for (const rigging::Piece& other : pieces.among(material)) {
      if (&other != &own && std::ranges::all_of(other.vertices, is_beside)) {
        for (const Index vertex : other.vertices) {
          places.try_emplace(skin.vertices[vertex].place,
                             alongs[search.nearest(skin.positions[vertex])]);
        }
      }
    }
  }

  void list_skin(const std::string& material, const std::map<Index, float>& places,
                 RigidLock& lock) {
    const RestSkin& skin = pieces.skin();
    // Whatever is welded to it goes along, or a seam would open.
    for (const SkinVertex& vertex : skin.vertices) {
      if (const auto place = places.find(vertex.place); place != places.end()) {
        lock.vertices.push_back({vertex.mesh, vertex.index, place->second});
      }
    }
    for (const rigging::Piece& piece : pieces.among(material)) {
      for (std::size_t index = 0; index < piece.triangles.size(); ++index) {
        if (places.contains(skin.vertices[piece.triangles[index].x].place)) {
          lock.triangles.push_back(piece.sources[index]);
        }
      }
    }
    std::ranges::sort(lock.triangles);
  }

  [[nodiscard]] std::optional<RigidLock> find(MeshTriangle triangle) {
    const RestSkin& skin = pieces.skin();
    const Index seed = pieces.corners_of(triangle).x;
    const Index holder = holder_of(seed);
    if (holder == no_index || groups.of_bone(holder) != no_index ||
        rigging::is_bare(*model, triangle.mesh)) {
      return std::nullopt;
    }
    const Mesh& mesh = model->meshes[triangle.mesh];
    const bool is_own_node = holder == mesh.node && anatomy.bones[holder].parent != no_index;
    const Index bone = is_own_node ? anatomy.bones[holder].parent : holder;
    const rigging::Role role = anatomy.bones[bone].role;
    if (!rigging::swings(role) && role != rigging::Role::unknown &&
        (!rigging::is_frame(role) || role == rigging::Role::extremity)) {
      return std::nullopt;
    }
    const std::string material = rigging::material_of(*model, triangle.mesh);
    const rigging::Piece& piece = pieces.with(triangle, material);
    std::vector<glm::uvec3> rigid;
    std::set<Index> sewn;  // To skin that other bones move.
    for (const glm::uvec3& corners : piece.triangles) {
      const glm::uvec3 places(skin.vertices[corners.x].place, skin.vertices[corners.y].place,
                              skin.vertices[corners.z].place);
      if (holder_of(corners.x) == holder && holder_of(corners.y) == holder &&
          holder_of(corners.z) == holder) {
        rigid.push_back(places);
      } else {
        sewn.insert({places.x, places.y, places.z});
      }
    }
    const glm::vec3 core = core_of(bone);
    const rigging::LockShape shape(skin.positions, std::move(rigid), skin.vertices[seed].place,
                                   core);
    if (shape.end() == shape.start() || !is_lock(shape, core, sewn)) {
      return std::nullopt;
    }
    RigidLock lock{name_for(triangle.mesh, bone), bone};
    std::map<Index, float> places = lay_chain(shape, core, lock);
    add_bundle(piece, material, holder, places);
    list_skin(material, places, lock);
    return lock;
  }

  std::shared_ptr<const Model> model;
  rigging::Anatomy anatomy;
  rigging::SkinPieces pieces;
  rigging::ChainGroups groups;
  std::deque<RigidLock> found;
};

LockFinder::LockFinder(const ModelFile& file, const Rig& rig)
    : impl_(std::make_unique<Impl>(file, rig)) {}

LockFinder::~LockFinder() = default;

const RigidLock* LockFinder::find(MeshTriangle triangle) {
  for (const RigidLock& lock : impl_->found) {
    if (std::ranges::binary_search(lock.triangles, triangle)) {
      return &lock;
    }
  }
  std::optional<RigidLock> lock = impl_->find(triangle);
  return lock ? &impl_->found.emplace_back(std::move(*lock)) : nullptr;
}

}  // namespace flounce
