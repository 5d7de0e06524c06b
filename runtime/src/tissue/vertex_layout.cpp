#include "tissue/cover.hpp"
#include "tissue/layout.hpp"

namespace flounce {
namespace {

/// Vertices at one place whose normals agree this well are shaded as one; others make a hard edge.
constexpr float smooth_cosine = 0.999F;

/// The outer fraction of a region over which colliders lose their hold on the skin.
constexpr float yielding_band = 0.15F;

/// A neighbour's part in the slope of any quantity across the skin at a vertex; 1/m.
struct Slope {
  Index place = 0;
  glm::vec3 gradient{0.0F};
};

/// The slope at a vertex is the mean of its triangles', by area. Within a triangle, a corner's
/// weight rises along n × (the opposite edge) / (2·area).
void find_slopes(const Region& region, Index vertex, std::vector<Slope>& slopes) {
  const RestSkin& skin = region.skin();
  const SkinVertex& own = skin.vertices[vertex];
  const auto add = [&](Index neighbour, const glm::vec3& gradient) {
    const Index place = skin.vertices[neighbour].place;
    const auto found = std::ranges::find(slopes, place, &Slope::place);
    (found != slopes.end() ? *found : slopes.emplace_back(Slope{place})).gradient += gradient;
  };
  slopes.clear();
  float twice_area = 0.0F;
  for (const Index triangle : region.triangles_at(own.place)) {
    glm::uvec3 corners = skin.triangles[triangle];
    while (skin.vertices[corners.x].place != own.place) {
      corners = {corners.y, corners.z, corners.x};
    }
    const glm::vec3 first = skin.positions[corners.y] - skin.positions[vertex];
    const glm::vec3 second = skin.positions[corners.z] - skin.positions[vertex];
    const glm::vec3 face = glm::cross(first, second);
    const float size = glm::length(face);
    if (size > 1e-14F && glm::dot(skin.vertices[corners.x].normal, own.normal) > smooth_cosine) {
      add(corners.y, glm::cross(second, face) / size);
      add(corners.z, glm::cross(face, first) / size);
      twice_area += size;
    }
  }
  for (Slope& slope : slopes) {
    slope.gradient /= twice_area;
  }
}

bool nearly_equal(const glm::mat3& a, const glm::mat3& b) {
  const auto squared = [](const glm::mat3& m) {
    return length_squared(m[0]) + length_squared(m[1]) + length_squared(m[2]);
  };
  return squared(a - b) <= 1e-10F * squared(a);
}

/// Builds the layout's vertices a block at a time.
class VertexBuilder {
 public:
  VertexBuilder(const Model& model, const Region& region, const Spread& spread,
                std::span<const Index> vertices, TissueLayout& layout)
      : model_(model),
        region_(region),
        skin_(region.skin()),
        spread_(spread),
        vertices_(vertices),
        layout_(layout),
        blend_(spread),
        cover_(region),
        outside_(static_cast<Index>(simd::blocks_for(vertices.size()) * simd::block_size)),
        lanes_by_place_(skin_.vertices.size(), outside_) {
    for (Index lane = 0; lane < vertices.size(); ++lane) {
      lanes_by_place_[skin_.vertices[vertices[lane]].place] = lane;
    }
  }

  void add_block(std::size_t block) {
    for (std::size_t lane = 0; lane < simd::block_size; ++lane) {
      block_[lane] = item_at(vertices_, {block, lane});
    }
    add_frames();
    add_weights();
    add_summary();
  }

 private:
  void add_frames() {
    VertexBlock& frames = layout_.vertices.emplace_back();
    std::vector<RingTerm> ring;
    for (std::size_t lane = 0; lane < simd::block_size; ++lane) {
      const SkinVertex& vertex = skin_.vertices[block_[lane]];
      const glm::vec3 normal =
          direction_or(model_.meshes[vertex.mesh].normals[vertex.index], {0.0F, 1.0F, 0.0F});
      const glm::vec3 tangent = any_perpendicular(normal);
      const glm::vec3 bitangent = glm::cross(normal, tangent);
      frames.tangent.set(lane, tangent);
      frames.bitangent.set(lane, bitangent);
      frames.outward.set(lane, vertex.outward);
      frames.yielding[lane] = fade_at(region_.rim(block_[lane]), yielding_band);
      frames.cover[lane] = cover_.over(block_[lane], spread_.spacing);

      find_slopes(region_, block_[lane], slopes_);
      ring.resize(std::max(ring.size(), slopes_.size()));
      for (std::size_t rank = 0; rank < slopes_.size(); ++rank) {
        const auto& [place, gradient] = slopes_[rank];
        ring[rank].vertex[lane] = lanes_by_place_[place] * Index{sizeof(glm::vec4)};
        ring[rank].along_tangent[lane] = glm::dot(gradient, vertex.linear * tangent);
        ring[rank].along_bitangent[lane] = glm::dot(gradient, vertex.linear * bitangent);
      }
    }
    layout_.rings.append(ring);
  }

  void add_weights() {
    std::vector<Index> joints;
    std::vector<simd::Floats> weights;
    for (std::size_t lane = 0; lane < simd::block_size; ++lane) {
      const float fade = fade_at(region_.rim(block_[lane]));
      for (const auto& [joint, weight] : blend_.at(skin_.positions[block_[lane]])) {
        // In one order everywhere, so that the two sides of a seam round alike.
        const auto found = std::ranges::lower_bound(joints, joint);
        const std::ptrdiff_t rank = found - joints.begin();
        if (found == joints.end() || *found != joint) {
          joints.insert(found, joint);
          weights.insert(weights.begin() + rank, simd::Floats{});
        }
        weights[rank][lane] = weight * fade;
      }
    }
    layout_.blend_joints.append(joints);
    layout_.blend_weights.append(weights);
  }

  void add_summary() {
    glm::vec3 middle(0.0F);
    simd::Matrices to_bind;
    bool as_before = !layout_.to_bind.empty();
    for (std::size_t lane = 0; lane < simd::block_size; ++lane) {
      middle += skin_.positions[block_[lane]] / static_cast<float>(simd::block_size);
      to_bind.set(lane, inverse_or(skin_.vertices[block_[lane]].linear, glm::mat3(0.0F)));
      as_before = as_before && nearly_equal(to_bind.get(lane), layout_.to_bind.back().get(lane));
    }
    if (!as_before) {
      layout_.to_bind.push_back(to_bind);
    }
    VertexBlockSummary summary{static_cast<Index>(layout_.to_bind.size() - 1),
                               blend_.search().nearest(middle)};
    for (const Index vertex : block_) {
      summary.reach = std::max(
          summary.reach, glm::distance(skin_.positions[vertex], spread_.positions[summary.joint]));
    }
    summary.reach += std::ranges::max(layout_.vertices.back().cover);
    layout_.summaries.push_back(summary);
  }

  const Model& model_;
  const Region& region_;
  const RestSkin& skin_;
  const Spread& spread_;
  std::span<const Index> vertices_;
  TissueLayout& layout_;
  JointBlend blend_;
  Cover cover_;
  Index outside_;  ///< The lane that stands for all skin outside the region.
  std::vector<Index> lanes_by_place_;
  std::array<Index, simd::block_size> block_{};  ///< The vertices of the block being built.
  std::vector<Slope> slopes_;
};

/// The region's vertices, in an order that keeps each block small, so that it needs few joints.
std::vector<Index> vertices_by_block(const Region& region) {
  std::vector<Index> inside;
  std::vector<glm::vec3> positions;
  for (Index vertex = 0; vertex < region.skin().vertices.size(); ++vertex) {
    if (region.rim(vertex) < 1.0F) {
      inside.push_back(vertex);
      positions.push_back(region.skin().positions[vertex]);
    }
  }
  std::vector<Index> order = cluster_order(positions, simd::block_size);
  std::ranges::transform(order, order.begin(), [&](Index index) { return inside[index]; });
  return order;
}

}  // namespace

std::vector<SoftVertex> lay_out_vertices(const Model& model, const Region& region,
                                         const Spread& spread, SkinBinder& binder,
                                         TissueLayout& layout) {
  const std::vector<Index> vertices = vertices_by_block(region);
  VertexBuilder builder(model, region, spread, vertices, layout);
  for (std::size_t block = 0; block < simd::blocks_for(vertices.size()); ++block) {
    builder.add_block(block);
  }
  std::vector<SurfaceAttachment> attachments;
  std::vector<SoftVertex> soft;
  for (const Index index : vertices) {
    const SkinVertex& vertex = region.skin().vertices[index];
    attachments.push_back({.vertices = glm::uvec3(index)});
    soft.push_back({vertex.mesh, vertex.index, fade_at(region.rim(index))});
  }
  layout.vertex_binding = binder.bind(attachments);
  return soft;
}

}  // namespace flounce
