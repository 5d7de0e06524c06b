#include "bake/recording.hpp"

#include <algorithm>

#include "base/math.hpp"

namespace flounce {
namespace {

/// No vector grows by more than this: Gershgorin's bound on AᵀA, exact for axes at right angles.
double greatest_stretch(const glm::dmat3& axes) {
  const glm::dmat3 square = glm::transpose(axes) * axes;
  double most = 0.0;
  for (int axis = 0; axis < 3; ++axis) {
    most = std::max(most, glm::dot(glm::abs(square[axis]), glm::dvec3(1.0)));
  }
  return std::sqrt(most);
}

/// One soft mesh under one frame's bones and morphs.
class PosedMesh {
 public:
  PosedMesh(const Mesh& mesh, std::span<const glm::mat4> bones, std::span<const float> weights)
      : mesh_(mesh), weights_(weights) {
    for (const SkinBone& skin : mesh.skin) {
      palette_.emplace_back(skin.bone == no_index ? skin.inverse_bind
                                                  : bones[skin.bone] * skin.inverse_bind);
    }
  }

  [[nodiscard]] glm::dmat4 skinning(std::size_t vertex) const {
    glm::dmat4 matrix(0.0);
    for (const Influence& influence : mesh_.influences_of(vertex)) {
      matrix += palette_[influence.skin_bone] * static_cast<double>(influence.weight);
    }
    return matrix;
  }

  /// What takes the morphed vertex to a place in bind space.
  [[nodiscard]] Shift shift_to(std::size_t vertex, const Shift& goal) const {
    Shift shift{goal.position - mesh_.positions[vertex], goal.normal - mesh_.normals[vertex]};
    for (const MorphTarget& target : mesh_.morph_targets) {
      if (const float weight = weights_[target.morph]; weight != 0.0F) {
        shift.position -= target.positions[vertex] * weight;
        shift.normal -= target.normals[vertex] * weight;
      }
    }
    return shift;
  }

 private:
  const Mesh& mesh_;
  std::span<const float> weights_;
  std::vector<glm::dmat4> palette_;
};

template <typename Value, typename Mix>
void mix_each(std::vector<Value>& values, const std::vector<Value>& others, const Mix& mix) {
  std::ranges::transform(values, others, values.begin(), mix);
}

/// Unlike glm::mix, this leaves a value that does not change exactly as it is.
template <typename Value>
Value toward(const Value& from, const Value& to, float fraction) {
  return to + (from - to) * (1.0F - fraction);
}

void fade_pose(RecordedFrame& late, const RecordedFrame& early, float fraction) {
  mix_each(late.pose, early.pose, [fraction](const Transform& from, const Transform& to) {
    return Transform{toward(from.position, to.position, fraction),
                     from.rotation == to.rotation || fraction == 1.0F
                         ? to.rotation
                         : blend(from.rotation, to.rotation, fraction),
                     toward(from.scale, to.scale, fraction)};
  });
  mix_each(late.morph_weights, early.morph_weights,
           [fraction](float from, float to) { return toward(from, to, fraction); });
}

void fade_shifts(Shifts& late, Shifts early, float fraction) {
  early.resize(late.size());
  mix_each(late, early, [fraction](const Shift& from, const Shift& to) {
    return Shift{toward(from.position, to.position, fraction),
                 toward(from.normal, to.normal, fraction)};
  });
}

}  // namespace

Recorder::Recorder(const Character& character, std::vector<SoftGroup> groups,
                   const Schedule& schedule, float tolerance)
    : character_(character),
      loop_(schedule.lead_in, schedule.frames),
      soft_loops_(groups.size(), {schedule.lead_in, schedule.frames}) {
  for (SoftGroup& group : groups) {
    std::size_t vertices = 0;
    for (const SoftMesh& soft : group) {
      vertices += soft.shape.positions.size();
    }
    slots_.emplace_back(vertices, no_index);
    recording_.soft.push_back({std::move(group), MorphBasisFit(tolerance)});
  }
}

void Recorder::record(const FrameInput& input, const MorphBasisFit::Report& report) {
  const std::span<const Transform> pose = character_.pose();
  RecordedFrame frame{input.root,
                      character_.scale(),
                      {pose.begin(), pose.end()},
                      {input.morph_weights.begin(), input.morph_weights.end()}};
  std::vector<glm::mat4> bones(pose.size());
  model_matrices(character_.blueprint().model(), pose, bones);
  const auto fade = [](SoftFrame& late, const SoftFrame& early, float fraction) {
    fade_shifts(late.shifts, early.shifts, fraction);
    late.stretch = std::max(late.stretch, early.stretch);
  };
  for (std::size_t group = 0; group < recording_.soft.size(); ++group) {
    if (SoftFrame soft = soft_frame(group, frame, bones); soft_loops_[group].pass(soft, fade)) {
      recording_.soft[group].fit.add(std::move(soft.shifts), soft.stretch, report);
    }
  }
  if (loop_.pass(frame, fade_pose)) {
    recording_.frames.push_back(std::move(frame));
  }
}

Recorder::SoftFrame Recorder::soft_frame(std::size_t group, const RecordedFrame& frame,
                                         std::span<const glm::mat4> bones) {
  SoftRecording& recording = recording_.soft[group];
  // A small character is held to the error that it would have at full size.
  const glm::vec3 sizes = glm::abs(frame.scale);
  const double size = std::max({sizes.x, sizes.y, sizes.z, 1.0F});
  Shifts shifts(recording.moved.size());
  float stretch = 0.0F;
  Index first = 0;
  for (const SoftMesh& soft : recording.meshes) {
    const PosedMesh posed(soft.shape, bones, frame.morph_weights);
    const auto note = [&](Index vertex, const glm::dmat4& skinning, const Shift& shift) {
      Index& slot = slots_[group][first + vertex];
      if (slot == no_index) {
        slot = static_cast<Index>(recording.moved.size());
        recording.moved.push_back(first + vertex);
        shifts.emplace_back();
      }
      shifts[slot] = shift;
      stretch = std::max(stretch, static_cast<float>(size * greatest_stretch(skinning)));
    };
    const auto count = static_cast<Index>(soft.shape.positions.size());
    if (soft.cloth == no_index) {
      const VertexOffsets offsets = character_.vertex_offsets(soft.mesh);
      for (Index vertex = 0; vertex < offsets.positions.size(); ++vertex) {
        const Shift shift{offsets.positions[vertex], offsets.normals[vertex]};
        if (shift.position != glm::vec3(0.0F) || shift.normal != glm::vec3(0.0F) ||
            slots_[group][first + vertex] != no_index) {
          note(vertex, posed.skinning(vertex), shift);
        }
      }
    } else {
      const ClothVertices cloth = character_.cloth_vertices(soft.cloth);
      for (Index vertex = 0; vertex < count; ++vertex) {
        const glm::dmat4 skinning = posed.skinning(vertex);
        const glm::dvec3 shown = cloth.positions[soft.first_vertex + vertex];
        const glm::dvec3 bound = solve_point(skinning, shown);
        // Normals are skinned by the inverse transpose, so the transpose takes them back.
        const glm::vec3 normal =
            direction_or(cloth.normals[soft.first_vertex + vertex] * glm::mat3(skinning),
                         soft.shape.normals[vertex]);
        note(vertex, skinning, posed.shift_to(vertex, {bound, normal}));
        const double miss = glm::distance(glm::dvec3(skinning * glm::dvec4(bound, 1.0)), shown);
        recording.unreached = std::max(recording.unreached, static_cast<float>(size * miss));
      }
    }
    first += count;
  }
  return {std::move(shifts), stretch};
}

std::size_t Recorder::frame_size() const {
  return sizeof(RecordedFrame) + character_.pose().size_bytes() +
         character_.blueprint().model().morphs.size() * sizeof(float);
}

std::size_t Recorder::targets_size() const {
  std::size_t size = 0;
  for (const SoftRecording& soft : recording_.soft) {
    size += soft.fit.size();
  }
  return size;
}

}  // namespace flounce
