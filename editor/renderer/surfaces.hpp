#pragma once

#include <cstdint>
#include <deque>
#include <limits>
#include <span>
#include <vector>

#include "renderer/draw_list.hpp"
#include "renderer/model_cache.hpp"
#include "renderer/view.hpp"

namespace flounce::editor {

enum class Layer : std::uint8_t { figures, ghosts, in_scene, poking_ball, on_top, gizmos };

/// Triangles that one call draws: a posed mesh, a piece of cloth, or all the triangles of one set
/// of marks.
struct Surface {
  Layer layer = Layer::figures;
  glm::mat4 to_local{1.0F};
  float metres_per_unit = 1.0F;        ///< See Figure.
  bool mirrored = false;               ///< Its triangles turn clockwise.
  const Material* material = nullptr;  ///< Never null.
  MaterialImages images;
  const MeshBuffers* buffers = nullptr;  ///< Null for marks.
  GLuint morphed_uvs = 0;                ///< Or 0 for those in `buffers`.
  std::size_t first_vertex = 0;
  std::size_t corners = 0;
  bool is_cloth = false;   ///< Both sides show, whatever the material says.
  glm::vec4 dye{1.0F};     ///< Multiplies the material's colour; linear.
  glm::vec2 checks{0.0F};  ///< See DrawnCloth.
};

struct Box {
  glm::vec3 low{std::numeric_limits<float>::max()};
  glm::vec3 high{std::numeric_limits<float>::lowest()};

  void include(const glm::vec3& point) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  }
  [[nodiscard]] bool empty() const { return low.x > high.x; }
};

/// All of a frame's triangles, skinned and on the GPU. Shaders get position, normal, texture
/// coordinates, linear colour and outline width as attributes 0 to 4.
class Surfaces {
 public:
  /// The list's models must last until the frame is drawn.
  void gather(const DrawList& list, const View& view);

  [[nodiscard]] std::span<const Surface> all() const { return surfaces_; }
  [[nodiscard]] static bool casts_shadow(const Surface& surface) {
    return surface.layer == Layer::figures || surface.layer == Layer::in_scene;
  }
  /// Holds what casts a shadow near the camera's target, in local space.
  [[nodiscard]] const Box& casters() const { return casters_; }

  /// Draws with the program in use.
  void draw(const Surface& surface) const;

 private:
  void add_marks(const Marks& marks, Layer layer, const View& view);
  void add_figure(const Figure& figure, const View& view);
  /// All but the geometry, for one of the figure's meshes or with no_index for a grid.
  [[nodiscard]] Surface surface_of(const Figure& figure, Index mesh, const View& view);
  /// A buffer for this frame, or 0 if no morph moves them.
  [[nodiscard]] GLuint upload_morphed_uvs(const Mesh& mesh, std::span<const float> weights);
  void add_cloth(const Figure& figure, const DrawnCloth& cloth, const ClothPiece& piece,
                 const View& view);
  void add(const Surface& surface);

  ModelCache models_;
  std::vector<Surface> surfaces_;
  std::deque<MeshBuffers> cloth_buffers_;  ///< Filled again in each frame.
  std::size_t cloth_pieces_ = 0;           ///< How many of them this frame uses.
  std::deque<Material> morphed_materials_;
  std::vector<gl::Object> morphed_uvs_;
  Box casters_;
  std::vector<glm::vec3> positions_;
  std::vector<glm::vec3> normals_;
  std::vector<glm::vec4> mark_colors_;  ///< Marks' vertices come first.
  gl::Object vertex_array_{gl::Kind::vertex_array};
  gl::Object position_buffer_{gl::Kind::buffer};
  gl::Object normal_buffer_{gl::Kind::buffer};
  gl::Object mark_color_buffer_{gl::Kind::buffer};
};

}  // namespace flounce::editor
