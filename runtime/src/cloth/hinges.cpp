// Finds a cloth's hinges, and colours them into batches that share no particle.
#include <algorithm>
#include <tuple>

#include "cloth/cloth_layout.hpp"

namespace flounce {
namespace {

struct Hinge {
  std::array<Index, 4> particles{};
  bool diagonal = false;
};

/// An edge is a quad's diagonal if it faces a wide angle on both sides. One that has more than two
/// triangles bends between the first two.
std::vector<Hinge> find_hinges(const ClothLayout& layout) {
  std::vector<std::array<Index, 3>> sides;
  for (const glm::uvec3& triangle : layout.triangles) {
    for (int corner = 0; corner < 3; ++corner) {
      const auto [a, b] = std::minmax(triangle[(corner + 1) % 3], triangle[(corner + 2) % 3]);
      sides.push_back({a, b, triangle[corner]});
    }
  }
  std::ranges::sort(sides);
  const auto is_wide = [&](const std::array<Index, 3>& side) {
    constexpr float cosine_of_75_degrees = 0.26F;
    const glm::vec3 to_a = glm::normalize(layout.rest[side[0]] - layout.rest[side[2]]);
    const glm::vec3 to_b = glm::normalize(layout.rest[side[1]] - layout.rest[side[2]]);
    const auto longer = [&](Index end) {
      return glm::distance(layout.rest[side[0]], layout.rest[side[1]]) >
             glm::distance(layout.rest[end], layout.rest[side[2]]);
    };
    return glm::dot(to_a, to_b) < cosine_of_75_degrees && longer(side[0]) && longer(side[1]);
  };
  std::vector<Hinge> hinges;
  for (std::size_t index = 0; index < sides.size(); ++index) {
    const auto [a, b, far] = sides[index];
    if (hinges.empty() || hinges.back().particles[0] != a || hinges.back().particles[1] != b) {
      hinges.push_back({{a, b, far, layout.spare()}});
    } else if (hinges.back().particles[3] == layout.spare()) {
      hinges.back().particles[3] = far;
      hinges.back().diagonal = is_wide(sides[index - 1]) && is_wide(sides[index]);
    }
  }
  std::erase_if(hinges, [&](const Hinge& hinge) {
    return std::ranges::none_of(hinge.particles,
                                [&](Index particle) { return layout.is_free(particle); });
  });
  return hinges;
}

IndexLists neighbours_along(std::span<const Hinge> hinges, std::size_t count) {
  std::vector<std::pair<Index, Index>> pairs;
  for (const Hinge& hinge : hinges) {
    pairs.insert(pairs.end(), {{hinge.particles[0], hinge.particles[1]},
                               {hinge.particles[1], hinge.particles[0]}});
  }
  return {count, pairs};
}

/// Each colour takes, in turn, every hinge left that shares no particle with those it has.
void colour_hinges(std::vector<Hinge> left, ClothLayout& layout) {
  // Only the hub of a great fan needs more. The rest look at a few hinges each, to stay linear.
  constexpr Index most_colours = 64;
  HingeBlock blank;
  for (simd::Indices* indices : {&blank.a, &blank.b, &blank.c, &blank.d}) {
    indices->fill(layout.spare());
  }
  std::vector<Index> taken_by(layout.spare() + 1, no_index);
  for (Index colour = 0; !left.empty(); ++colour) {
    const auto first = static_cast<Index>(layout.hinges.size());
    std::size_t count = 0;
    const auto take = [&](const Hinge& hinge) {
      taken_by[layout.spare()] = no_index;
      if (std::ranges::any_of(hinge.particles,
                              [&](Index particle) { return taken_by[particle] == colour; })) {
        return false;
      }
      for (const Index particle : hinge.particles) {
        taken_by[particle] = colour;
      }
      const std::size_t lane = count++ % simd::block_size;
      HingeBlock& block = lane == 0 ? layout.hinges.emplace_back(blank) : layout.hinges.back();
      std::tie(block.a[lane], block.b[lane], block.c[lane], block.d[lane]) =
          std::tuple_cat(hinge.particles);
      block.diagonal_lanes |= hinge.diagonal ? 1U << lane : 0U;
      return true;
    };
    const auto seen = static_cast<std::ptrdiff_t>(
        colour < most_colours ? left.size() : std::min<std::size_t>(left.size(), most_colours));
    left.erase(std::remove_if(left.end() - seen, left.end(), take), left.end());
    const auto end = static_cast<Index>(layout.hinges.size());
    for (Index begin = first; begin < end; begin += hinge_batch_size) {
      layout.hinge_batches.push_back({begin, std::min(begin + hinge_batch_size, end)});
    }
  }
}

std::vector<HingeBlock> in_bytes(std::vector<HingeBlock> hinges) {
  for (HingeBlock& block : hinges) {
    for (simd::Indices* indices : {&block.a, &block.b, &block.c, &block.d}) {
      std::ranges::transform(*indices, indices->begin(),
                             [](Index index) { return index * Index{sizeof(glm::vec4)}; });
    }
  }
  return hinges;
}

}  // namespace

void lay_out_hinges(ClothLayout& layout) {
  std::vector<Hinge> hinges = find_hinges(layout);
  layout.neighbours = neighbours_along(hinges, layout.spare());
  for (Index particle = 0; particle < layout.spare(); ++particle) {
    layout.spokes.append(layout.neighbours[particle]);
  }
  colour_hinges(std::move(hinges), layout);
  layout.hinge_offsets = in_bytes(layout.hinges);
}

}  // namespace flounce
