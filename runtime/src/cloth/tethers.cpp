// Finds the geodesic from each particle to the pins (Kim, Chentanez and Müller, Long
// Range Attachments, 2012).
#include <algorithm>
#include <queue>

#include "cloth/cloth_layout.hpp"

namespace flounce {
namespace {

constexpr std::size_t most_tethers = 4;

struct Geodesic {
  float length = 0.0F;  ///< m.
  Index particle = 0;
  Index group = 0;  ///< Of pins that are neighbours.
  Index pin = 0;

  auto operator<=>(const Geodesic&) const = default;
};

/// Lays the triangle flat with the pin behind its near side, and measures straight across it.
/// Nothing if that line misses the side.
std::optional<float> length_across(const glm::vec3& a, float to_a, const glm::vec3& b, float to_b,
                                   const glm::vec3& far) {
  const float side = glm::distance(a, b);
  const glm::vec3 along = (b - a) / side;
  const glm::vec2 end(glm::dot(far - a, along), glm::length(glm::cross(far - a, along)));
  const float pin_along = (to_a * to_a - to_b * to_b + side * side) / (2.0F * side);
  const glm::vec2 pin(pin_along, -std::sqrt(std::max(to_a * to_a - pin_along * pin_along, 0.0F)));
  const float crossing = std::lerp(pin.x, end.x, pin.y / (pin.y - end.y));
  return crossing >= 0.0F && crossing <= side ? std::optional(glm::distance(pin, end))
                                              : std::nullopt;
}

/// Dijkstra's search from all groups at once, which may cross triangles as well as follow edges.
class GeodesicFinder {
 public:
  explicit GeodesicFinder(const ClothLayout& layout) : layout_(layout), paths_(layout.spare()) {}

  /// For each particle, the paths to its nearest groups, shortest first.
  std::vector<std::vector<Geodesic>> find() {
    start_from_pins();
    while (!open_.empty()) {
      const Geodesic path = open_.top();
      open_.pop();
      if (accepts(path.particle, path.group)) {
        paths_[path.particle].push_back(path);
        spread(path);
      }
    }
    return std::move(paths_);
  }

 private:
  /// The pins that are joined to `first` and in no group yet become the group.
  std::vector<Index> gather_group(Index first, Index group) {
    std::vector<Index> pins;
    for (std::vector<Index> waiting{first}; !waiting.empty();) {
      const Index pin = waiting.back();
      waiting.pop_back();
      if (!layout_.is_free(pin) && paths_[pin].empty()) {
        pins.push_back(pin);
        spread(paths_[pin].emplace_back(Geodesic{0.0F, pin, group, pin}));
        for (const Index triangle : layout_.particle_triangles[pin]) {
          const glm::uvec3& corners = layout_.triangles[triangle];
          waiting.insert(waiting.end(), {corners.x, corners.y, corners.z});
        }
      }
    }
    return pins;
  }

  void start_from_pins() {
    for (Index first = 0; first < layout_.pin_blocks * simd::block_size; ++first) {
      const std::vector<Index> pins = gather_group(first, 2 * first);
      if (pins.size() < 2) {
        continue;
      }
      // A flag droops until it hangs from the top of its pole, and not from the nearest pins.
      const auto [bottom, top] =
          std::ranges::minmax(pins, {}, [&](Index pin) { return layout_.rest[pin].y; });
      const float height = layout_.rest[top].y - layout_.rest[bottom].y;
      if (std::ranges::all_of(pins, [&, end = top](Index pin) {
            return glm::distance(layout_.rest[pin], layout_.rest[end]) < 2.0F * height;
          })) {
        spread({0.0F, top, 2 * first + 1, top});
      }
    }
  }

  [[nodiscard]] bool accepts(Index particle, Index group) const {
    const std::vector<Geodesic>& paths = paths_[particle];
    return layout_.is_free(particle) && paths.size() < most_tethers &&
           std::ranges::count(paths, group, &Geodesic::group) == 0;
  }

  void spread(const Geodesic& path) {
    const std::vector<glm::vec3>& rest = layout_.rest;
    for (const Index triangle : layout_.particle_triangles[path.particle]) {
      const glm::uvec3& corners = layout_.triangles[triangle];
      for (int corner = 0; corner < 3; ++corner) {
        const Index next = corners[corner];
        if (next == path.particle || !accepts(next, path.group)) {
          continue;
        }
        float length = path.length + glm::distance(rest[path.particle], rest[next]);
        const Index other = corners.x + corners.y + corners.z - path.particle - next;
        if (const auto beside = std::ranges::find(paths_[other], path.pin, &Geodesic::pin);
            beside != paths_[other].end()) {
          length = std::min(length, length_across(rest[path.particle], path.length, rest[other],
                                                  beside->length, rest[next])
                                        .value_or(length));
        }
        open_.push({length, next, path.group, path.pin});
      }
    }
  }

  const ClothLayout& layout_;
  std::vector<std::vector<Geodesic>> paths_;
  std::priority_queue<Geodesic, std::vector<Geodesic>, std::greater<>> open_;
};

/// A strip of stiffness K and density ρ that hangs for a length L is longer by ρ·g·(L·s − s²/2)/K
/// at s from its top. A spring that holds a particle there under its own weight has this times K/ρ
/// for each kg.
float stiffness_of(float length, float whole_length) {
  return 1.0F / (length * (whole_length - length / 2.0F));
}

}  // namespace

void lay_out_tethers(ClothLayout& layout) {
  const std::vector<std::vector<Geodesic>> paths = GeodesicFinder(layout).find();
  std::vector<float> group_reaches(2 * std::size_t{layout.spare()});
  float furthest = weld_distance;
  for (const std::vector<Geodesic>& own : paths) {
    for (const Geodesic& path : own) {
      group_reaches[path.group] = std::max(group_reaches[path.group], path.length);
      layout.has_rival_pins = layout.has_rival_pins || own.size() > 1;
      furthest = std::max(furthest, own.front().length);
    }
  }
  float edges = 0.0F;
  for (const glm::uvec3& triangle : layout.triangles) {
    edges += std::sqrt(glm::length(doubled_area(layout.rest, triangle)));
  }
  layout.rows_from_pins =
      edges > 0.0F ? furthest * static_cast<float>(layout.triangles.size()) / edges : 0.0F;
  layout.from_pins.resize(layout.blocks);
  std::vector<TetherBlock> tethers;
  for (Index particle = 0; particle < layout.spare(); ++particle) {
    const auto [block, lane] = simd::slot_of(particle);
    const std::vector<Geodesic>& own = paths[particle];
    for (std::size_t index = 0; layout.is_free(particle) && index < own.size(); ++index) {
      if (index == tethers.size()) {
        tethers.emplace_back().pin.fill(layout.spare());
      }
      const Geodesic& path = own[index];
      tethers[index].pin[lane] = path.pin;
      tethers[index].length[lane] = path.length;
      tethers[index].stiffness[lane] = stiffness_of(path.length, group_reaches[path.group]);
    }
    layout.from_pins[block][lane] = own.empty() ? 1.0F : own.front().length / furthest;
    if (lane + 1 == simd::block_size) {
      layout.tethers.append(tethers);
      tethers.clear();
    }
  }
}

}  // namespace flounce
