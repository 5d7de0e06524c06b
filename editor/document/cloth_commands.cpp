#include "document/cloth_commands.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <limits>

#include "document/lookup.hpp"
#include "document/rest_pose.hpp"
#include "document/rounding.hpp"
#include "flounce/skinning.hpp"

namespace flounce::editor {
namespace {

constexpr float one_place = 1e-5F;  // Nearer vertices are the two sides of a seam; m.

/// Asks the runtime what the cloth would be with these pins. Nothing if it has errors.
std::optional<ClothMesh> mesh_of(Cloth cloth, std::vector<Pin> pins, const Model& model) {
  cloth.pins = std::move(pins);
  cloth.colliders.reset();
  cloth.max_distance.reset();
  const std::shared_ptr<const Model> borrowed(std::shared_ptr<const Model>(), &model);
  const Result<Blueprint> blueprint = compile({.cloths = {std::move(cloth)}}, borrowed);
  return blueprint ? std::optional(blueprint->cloth_mesh(0)) : std::nullopt;
}

float height_of(const glm::vec3& place) { return place.y; }

bool is_pinned(const std::optional<ClothMesh>& mesh, Index vertex) {
  return mesh && std::ranges::binary_search(mesh->pinned, vertex);
}

bool reaches(const Pin& pin, const glm::vec3& place) {
  return pin.position && glm::distance(*pin.position, place) <= pin.radius + one_place;
}

/// Of a ball that holds the vertex and no other; m.
float lone_radius(const ClothMesh& mesh, Index vertex) {
  float radius = Pin{}.radius;
  for (const glm::vec3& other : mesh.rest_positions) {
    if (const float gap = glm::distance(other, mesh.rest_positions[vertex]); gap > one_place) {
      radius = std::min(radius, 0.4F * gap);
    }
  }
  return rounded(radius);
}

/// Its top edge, its left edge and its normal, at its top left corner.
glm::mat4 axes_of_grid(const ClothMesh& mesh, const glm::ivec2& resolution) {
  const std::vector<glm::vec3>& places = mesh.rest_positions;
  const glm::vec3 across = places[resolution.x - 1] - places.front();
  const glm::vec3 down = places[places.size() - resolution.x] - places.front();
  return {glm::mat4x3(across, down, glm::normalize(glm::cross(across, down)), places.front())};
}

/// A pin for that vertex alone. A grid's corner has a word, which holds wherever the grid goes.
Pin pin_at(const Cloth& cloth, const ClothMesh& mesh, Index vertex) {
  if (cloth.grid) {
    const auto columns = static_cast<Index>(cloth.grid->resolution.x);
    const auto count = static_cast<Index>(mesh.rest_positions.size());
    for (const auto& [corner, side] : {std::pair(Index{0}, GridSide::top_left),
                                       {columns - 1, GridSide::top_right},
                                       {count - columns, GridSide::bottom_left},
                                       {count - 1, GridSide::bottom_right}}) {
      if (corner == vertex) {
        return {.side = side};
      }
    }
  }
  return {.position = tidied(mesh.rest_positions[vertex]), .radius = lone_radius(mesh, vertex)};
}

/// Holds the top twelfth of the cloth.
Pin pin_above(const ClothMesh& mesh) {
  const auto [low, high] = std::ranges::minmax(mesh.rest_positions, {}, height_of);
  return {.above = std::floor((high.y - (high.y - low.y) / 12.0F) * 1e3F) / 1e3F};
}

/// The bone that moves most of the highest of a mesh cloth's own vertices.
Index top_bone(const ClothMesh& cloth, const Model& model) {
  if (cloth.pieces.empty() || cloth.pieces.front().mesh == no_index) {
    return 0;
  }
  const Mesh& mesh = model.meshes[cloth.pieces.front().mesh];
  const auto own = std::span(cloth.rest_positions).first(mesh.positions.size());
  const auto top = std::ranges::max_element(own, {}, height_of) - own.begin();
  return mesh.skin[std::ranges::max(mesh.influences_of(top), {}, &Influence::weight).skin_bone]
      .bone;
}

Item append_cloth(Rig& rig, Cloth cloth) {
  cloth.name = unique_name(rig, ItemKind::cloth, cloth.name);
  rig.cloths.push_back(std::move(cloth));
  return {ItemKind::cloth, count_of(rig, ItemKind::cloth) - 1};
}

}  // namespace

float model_extent(const Model& model) {
  std::vector<glm::mat4> bones(model.bones.size());
  model_matrices(model, rest_pose(model), bones);
  glm::vec3 low(std::numeric_limits<float>::max());
  glm::vec3 high = -low;
  std::vector<glm::vec3> skin;
  for (const Mesh& mesh : model.meshes) {
    skin.resize(mesh.positions.size());
    skin_mesh(mesh, {bones}, skin);
    for (const glm::vec3& point : skin) {
      low = glm::min(low, point);
      high = glm::max(high, point);
    }
  }
  const glm::vec3 size = high - low;
  const float widest = std::max({size.x, size.y, size.z});
  constexpr float human_height = 1.6F;
  return widest > 0.01F ? widest : human_height;
}

Item add_grid_cloth(Rig& rig, const Model& model, Index bone) {
  const RestPose rest(model);
  ClothGrid grid{.bone = rest.bone_names()[bone],
                 .size = glm::vec2(rounded(0.35F * model_extent(model)))};
  const Frame on_bone = rest.body({.bone = grid.bone}).value_or(Frame{});
  grid.offset = on_bone.placement_of({on_bone.position});
  return append_cloth(rig, {.name = "cloth", .grid = grid, .pins = {{.side = GridSide::top}}});
}

std::vector<std::string> mesh_names(const Model& model) {
  const std::vector<std::string> nodes = unique_bone_names(model);
  std::vector<std::string> names;
  for (const Mesh& mesh : model.meshes) {
    const bool by_node = mesh.node != no_index && !model.bones[mesh.node].name.empty();
    names.push_back(by_node ? nodes[mesh.node] : mesh.name);
  }
  return names;
}

Item add_mesh_cloth(Rig& rig, const Model& model, const std::string& name) {
  Cloth cloth{.name = name, .mesh = name};
  add_pin(cloth, model, PinKind::above);
  return append_cloth(rig, std::move(cloth));
}

bool toggle_pin(Cloth& cloth, const Model& model, Index vertex) {
  const std::optional<ClothMesh> before = mesh_of(cloth, cloth.pins, model);
  if (!before || vertex >= before->rest_positions.size()) {
    return false;
  }
  // Only a stroke can go over what bones and other strokes have pinned.
  if (!cloth.bones.empty() ||
      std::ranges::count(cloth.strokes, Painted::pins, &BrushStroke::paints) > 0) {
    cloth.strokes.push_back({.value = Profile{is_pinned(before, vertex) ? 0.0F : 1.0F},
                             .radius = lone_radius(*before, vertex),
                             .points = {tidied(before->rest_positions[vertex])}});
    return true;
  }
  if (!is_pinned(before, vertex)) {
    cloth.pins.push_back(pin_at(cloth, *before, vertex));
    return true;
  }
  const std::vector<glm::vec3>& places = before->rest_positions;
  std::vector<Pin> kept = cloth.pins;
  std::erase_if(kept, [&](const Pin& pin) {
    return pin.position ? reaches(pin, places[vertex])
                        : is_pinned(mesh_of(cloth, {pin}, model), vertex);
  });
  const std::optional<ClothMesh> after = mesh_of(cloth, kept, model);
  for (const Index other : before->pinned) {
    if (!is_pinned(after, other) && glm::distance(places[other], places[vertex]) > one_place &&
        std::ranges::none_of(kept, [&](const Pin& pin) { return reaches(pin, places[other]); })) {
      kept.push_back(pin_at(cloth, *before, other));
    }
  }
  cloth.pins = std::move(kept);
  return true;
}

void carry_pins(Cloth& cloth, const Cloth& before, const Model& model) {
  const auto has_position = [](const Pin& pin) { return pin.position.has_value(); };
  if (!cloth.grid || !before.grid || cloth.grid == before.grid ||
      (std::ranges::none_of(cloth.pins, has_position) && cloth.strokes.empty())) {
    return;
  }
  const glm::ivec2 old_size = before.grid->resolution;
  const glm::ivec2 new_size = cloth.grid->resolution;
  const std::optional<ClothMesh> from = mesh_of(before, {}, model);
  const std::optional<ClothMesh> to = mesh_of(cloth, {}, model);
  if (!from || !to) {
    return;
  }
  const glm::mat4 move = axes_of_grid(*to, new_size) * glm::inverse(axes_of_grid(*from, old_size));
  for (BrushStroke& stroke : cloth.strokes) {
    for (glm::vec3& point : stroke.points) {
      point = tidied(move * glm::vec4(point, 1.0F));
    }
  }
  const std::vector<glm::vec3>& places = from->rest_positions;
  for (Pin& pin : cloth.pins) {
    const auto held = [&](const glm::vec3& place) { return reaches(pin, place); };
    if (std::ranges::count_if(places, held) == 1) {
      const auto vertex = static_cast<int>(std::ranges::find_if(places, held) - places.begin());
      const glm::ivec2 old_cell(vertex % old_size.x, vertex / old_size.x);
      const glm::ivec2 cell(
          glm::round(glm::vec2(old_cell) * glm::vec2(new_size - 1) / glm::vec2(old_size - 1)));
      pin = pin_at(cloth, *to, static_cast<Index>(cell.y * new_size.x + cell.x));
    }
  }
}

void add_pin(Cloth& cloth, const Model& model, PinKind kind) {
  const ClothMesh mesh =
      mesh_of(cloth, {}, model).value_or(ClothMesh{.rest_positions = {glm::vec3(0.0F)}});
  const glm::vec3 top = std::ranges::max(mesh.rest_positions, {}, height_of);
  switch (kind) {
    case PinKind::side:
      cloth.pins.push_back({.side = GridSide::top});
      break;
    case PinKind::above:
      cloth.pins.push_back(pin_above(mesh));
      break;
    case PinKind::position:
      cloth.pins.push_back({.position = tidied(top)});
      break;
    case PinKind::bone:
      cloth.pins.push_back({.bone = unique_bone_names(model)[top_bone(mesh, model)]});
      break;
  }
}

}  // namespace flounce::editor
