#include "renderer/surfaces.hpp"

#include <algorithm>
#include <glm/gtc/color_space.hpp>

namespace flounce::editor {
namespace {

/// In local space. What is farther off would only spread the shadow's texels thin.
constexpr float shadow_range = 3.0F;

const Material plain_material{.base_color = {0.7F, 0.7F, 0.7F, 1.0F}};
const Material mark_material{.double_sided = true};

/// Whether the bone that holds most of the mesh's first vertex turns it inside out.
bool is_mirrored(const Mesh& mesh, std::span<const glm::mat4> bones) {
  const Influence most = std::ranges::max(mesh.influences_of(0), {}, &Influence::weight);
  const SkinBone& skin = mesh.skin[most.skin_bone];
  return glm::determinant(glm::dmat3(bones[skin.bone] * skin.inverse_bind)) < 0.0;
}

}  // namespace

void Surfaces::gather(const DrawList& list, const View& view) {
  models_.sweep();
  surfaces_.clear();
  positions_.clear();
  normals_.clear();
  mark_colors_.clear();
  casters_ = {};
  add_marks(list.in_scene, Layer::in_scene, view);
  add_marks(list.on_top, Layer::on_top, view);
  add_marks(list.gizmos, Layer::gizmos, view);
  for (const Figure& figure : list.figures) {
    add_figure(figure, view);
  }
  gl::fill(position_buffer_, positions_, GL_STREAM_DRAW);
  gl::fill(normal_buffer_, normals_, GL_STREAM_DRAW);
  gl::fill(mark_color_buffer_, mark_colors_, GL_STREAM_DRAW);
}

void Surfaces::add_marks(const Marks& marks, Layer layer, const View& view) {
  const std::size_t first = positions_.size();
  for (const auto& [corners, color, normals] : marks.triangles) {
    const glm::dvec3 across = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    if (across == glm::dvec3(0.0)) {
      continue;
    }
    const glm::vec3 flat = glm::normalize(across);
    const glm::vec4 linear = glm::convertSRGBToLinear(color);
    for (std::size_t i = 0; i < 3; ++i) {
      positions_.push_back(view.local(corners[i]));
      // The shader lights the side that is seen, and takes the winding to tell which that is.
      const float side = glm::dot(normals[i], flat);
      normals_.push_back(side == 0.0F ? flat : normals[i] * glm::sign(side));
      mark_colors_.push_back(linear);
    }
  }
  if (positions_.size() > first) {
    add({.layer = layer,
         .material = &mark_material,
         .first_vertex = first,
         .corners = positions_.size() - first});
  }
}

void Surfaces::add_figure(const Figure& figure, const View& view) {
  const Model& model = *figure.model;
  const ModelBuffers& buffers = models_.buffers_of(figure.model);
  const glm::mat4 to_local = view.local(figure.to_world);
  const bool mirrored = glm::determinant(glm::dmat3(figure.to_world)) < 0.0;
  std::vector<glm::mat4> bones(model.bones.size());
  model_matrices(model, figure.pose, bones);
  for (Index index = 0; index < model.meshes.size(); ++index) {
    const Mesh& mesh = model.meshes[index];
    if (mesh.triangles.empty()) {
      continue;
    }
    const std::size_t first = positions_.size();
    positions_.resize(first + mesh.positions.size());
    normals_.resize(positions_.size());
    const VertexOffsets offsets =
        figure.tissue != nullptr ? figure.tissue->vertex_offsets(index) : VertexOffsets{};
    skin_mesh(mesh, {bones, figure.morph_weights, offsets}, std::span(positions_).subspan(first),
              std::span(normals_).subspan(first));
    const Material& material =
        mesh.material != no_index ? model.materials[mesh.material] : plain_material;
    const bool textured = material.base_color_texture != no_index && !mesh.uvs.empty();
    add({.layer = figure.ghost ? Layer::ghosts : Layer::figures,
         .to_local = to_local,
         .mirrored = mirrored != is_mirrored(mesh, bones),
         .material = &material,
         .texture = textured ? buffers.textures[material.base_color_texture].name() : 0,
         .buffers = &buffers.meshes[index],
         .first_vertex = first,
         .corners = 3 * mesh.triangles.size()});
  }
}

void Surfaces::add(const Surface& surface) {
  surfaces_.push_back(surface);
  if (casts_shadow(surface)) {
    for (const glm::vec3& position : std::span(positions_).subspan(surface.first_vertex)) {
      const glm::vec3 local = surface.to_local * glm::vec4(position, 1.0F);
      if (glm::dot(local, local) < shadow_range * shadow_range) {
        casters_.include(local);
      }
    }
  }
}

void Surfaces::draw(const Surface& surface) const {
  const auto corners = static_cast<GLsizei>(surface.corners);
  glBindVertexArray(vertex_array_.name());
  glFrontFace(surface.mirrored ? GL_CW : GL_CCW);
  gl::feed(0, position_buffer_.name(), 3, surface.first_vertex * sizeof(glm::vec3));
  gl::feed(1, normal_buffer_.name(), 3, surface.first_vertex * sizeof(glm::vec3));
  if (surface.buffers != nullptr) {
    gl::feed(2, surface.buffers->uvs.name(), 2);
    gl::feed(3, surface.buffers->colors.name(), 4);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, surface.buffers->triangles.name());
    glDrawElements(GL_TRIANGLES, corners, GL_UNSIGNED_INT, nullptr);
  } else {
    gl::feed(2, 0, 2);
    gl::feed(3, mark_color_buffer_.name(), 4, surface.first_vertex * sizeof(glm::vec4));
    glDrawArrays(GL_TRIANGLES, 0, corners);
  }
}

}  // namespace flounce::editor
