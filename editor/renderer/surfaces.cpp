#include "renderer/surfaces.hpp"

#include <algorithm>
#include <glm/gtc/color_space.hpp>

#include "renderer/cloth_pieces.hpp"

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
  morphed_materials_.clear();
  morphed_uvs_.clear();
  casters_ = {};
  cloth_pieces_ = 0;
  add_marks(list.in_scene, Layer::in_scene, view);
  add_marks(list.poking_ball, Layer::poking_ball, view);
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

Surface Surfaces::surface_of(const Figure& figure, Index mesh, const View& view) {
  Surface surface{.layer = figure.ghost ? Layer::ghosts : Layer::figures,
                  .to_local = view.local(figure.to_world),
                  .metres_per_unit = figure.metres_per_unit,
                  .mirrored = glm::determinant(glm::dmat3(figure.to_world)) < 0.0,
                  .material = &mark_material};
  if (mesh == no_index) {
    return surface;
  }
  const Mesh& source = figure.model->meshes[mesh];
  const ModelBuffers& buffers = models_.buffers_of(figure.model);
  surface.material =
      source.material != no_index ? &figure.model->materials[source.material] : &plain_material;
  if (source.material != no_index && !figure.model->material_morphs.empty()) {
    surface.material = &morphed_materials_.emplace_back(
        morphed_material(*figure.model, source.material, figure.morph_weights));
  }
  if (source.material != no_index) {
    surface.images = buffers.materials[source.material];
    surface.images.base = source.uvs.empty() ? 0 : surface.images.base;
  }
  surface.buffers = &buffers.meshes[mesh];
  return surface;
}

GLuint Surfaces::upload_morphed_uvs(const Mesh& mesh, std::span<const float> weights) {
  if (std::ranges::none_of(mesh.morph_targets, [&](const MorphTarget& target) {
        return !target.uvs.empty() && target.morph < weights.size() &&
               weights[target.morph] != 0.0F;
      })) {
    return 0;
  }
  std::vector<glm::vec2> uvs(mesh.uvs.size());
  morph_uvs(mesh, weights, uvs);
  gl::fill(morphed_uvs_.emplace_back(gl::Kind::buffer), uvs, GL_STREAM_DRAW);
  return morphed_uvs_.back().name();
}

void Surfaces::add_figure(const Figure& figure, const View& view) {
  const Model& model = *figure.model;
  std::vector<bool> replaced(model.meshes.size());
  for (const DrawnCloth& cloth : figure.cloths) {
    for (const ClothPiece& piece : cloth.mesh->pieces) {
      add_cloth(figure, cloth, piece, view);
      if (piece.mesh != no_index) {
        replaced[piece.mesh] = true;
      }
    }
  }
  std::vector<glm::mat4> bones(model.bones.size());
  model_matrices(model, figure.pose, bones);
  for (Index index = 0; index < model.meshes.size(); ++index) {
    const Mesh& mesh = model.meshes[index];
    if (mesh.triangles.empty() || replaced[index]) {
      continue;
    }
    Surface surface = surface_of(figure, index, view);
    if (is_clear(*surface.material)) {
      continue;
    }
    const std::size_t first = positions_.size();
    positions_.resize(first + mesh.positions.size());
    normals_.resize(positions_.size());
    const VertexOffsets offsets =
        figure.tissue != nullptr ? figure.tissue->vertex_offsets(index) : VertexOffsets{};
    skin_mesh(mesh, {bones, figure.morph_weights, offsets}, std::span(positions_).subspan(first),
              std::span(normals_).subspan(first));
    surface.mirrored = surface.mirrored != is_mirrored(mesh, bones);
    surface.morphed_uvs = upload_morphed_uvs(mesh, figure.morph_weights);
    surface.first_vertex = first;
    surface.corners = 3 * mesh.triangles.size();
    add(surface);
  }
}

void Surfaces::add_cloth(const Figure& figure, const DrawnCloth& cloth, const ClothPiece& piece,
                         const View& view) {
  Surface surface = surface_of(figure, piece.mesh, view);
  const auto own = [&](const auto& all) {
    return std::span(all.data() + piece.first_vertex, piece.vertex_count);
  };
  if (cloth_pieces_ == cloth_buffers_.size()) {
    constexpr gl::Kind buffer = gl::Kind::buffer;
    cloth_buffers_.push_back({gl::Object(buffer), gl::Object(buffer), gl::Object(buffer)});
  }
  MeshBuffers& buffers = cloth_buffers_[cloth_pieces_++];
  gl::fill(buffers.triangles, piece.triangles, GL_STREAM_DRAW);
  gl::fill(buffers.uvs, own(cloth.mesh->uvs), GL_STREAM_DRAW);
  gl::fill(buffers.colors, own(cloth.mesh->colors), GL_STREAM_DRAW);
  buffers.outline_widths = {};
  if (piece.mesh != no_index && !figure.model->meshes[piece.mesh].outline_widths.empty()) {
    buffers.outline_widths = gl::Object(gl::Kind::buffer);
    gl::fill(buffers.outline_widths, outline_widths_of(piece, figure.model->meshes[piece.mesh]),
             GL_STREAM_DRAW);
  }

  const std::span<const glm::vec3> positions = own(cloth.vertices.positions);
  const std::span<const glm::vec3> normals = own(cloth.vertices.normals);
  surface.mirrored = surface.mirrored != is_inside_out(piece, positions, normals);
  surface.buffers = &buffers;
  surface.first_vertex = positions_.size();
  surface.corners = 3 * piece.triangles.size();
  surface.is_cloth = true;
  if (piece.mesh == no_index) {
    surface.dye = glm::convertSRGBToLinear(cloth.color);
    surface.checks = cloth.checks;
  }
  positions_.insert(positions_.end(), positions.begin(), positions.end());
  normals_.insert(normals_.end(), normals.begin(), normals.end());
  add(surface);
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
    gl::feed(2, surface.morphed_uvs != 0 ? surface.morphed_uvs : surface.buffers->uvs.name(), 2);
    gl::feed(3, surface.buffers->colors.name(), 4);
    gl::feed(4, surface.buffers->outline_widths.name(), 1);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, surface.buffers->triangles.name());
    glDrawElements(GL_TRIANGLES, corners, GL_UNSIGNED_INT, nullptr);
  } else {
    gl::feed(2, 0, 2);
    gl::feed(3, mark_color_buffer_.name(), 4, surface.first_vertex * sizeof(glm::vec4));
    gl::feed(4, 0, 1);
    glDrawArrays(GL_TRIANGLES, 0, corners);
  }
}

}  // namespace flounce::editor
