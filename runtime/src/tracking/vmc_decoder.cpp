#include <algorithm>

#include "assets/vrm/vrm_0_names.hpp"
#include "model/humanoid_roles.hpp"
#include "tracking/humanoid_face.hpp"
#include "tracking/osc_reader.hpp"
#include "tracking/vmc_body.hpp"
#include "tracking/vmc_face.hpp"

namespace flounce {
namespace {

/// What an `if constexpr` on this discards need not be there to link.
constexpr bool has_oscpack = FLOUNCE_HAS_OSCPACK != 0;

constexpr double fade_in = 0.5;        // Of a bone that is first heard; s.
constexpr float farthest = 1e4F;       // A position beyond this is bad; m.
constexpr float longest_slide = 0.5F;  // A root that is first heard further off teleports; m.

/// By Unity's names, which are VRM 0.x's but for their case.
std::map<std::string, Index, AnyCase> roles_by_unity_name() {
  std::map<std::string, Index, AnyCase> roles;
  for (const auto& [before, after] : renamed_roles) {
    roles.emplace(before, find_role(after));
  }
  for (Index role = 0; role < role_count; ++role) {
    roles.emplace(humanoid_roles()[role].name, role);
  }
  return roles;
}

/// The root, or a bone.
class TrackedTransform {
 public:
  /// Only the root and the hips turn at once when a tracker is calibrated again.
  TrackedTransform(bool carries_body, const VmcOptions& options)
      : stream_(std::array{Signal::root_position,
                           carries_body ? Signal::root_rotation : Signal::rotation},
                options) {}

  /// False unless the message holds a position and a rotation.
  bool put(double time, const OscMessage& message) {
    const auto& [x, y, z, qx, qy, qz, qw] = message.numbers;
    const glm::dvec4 position(x, y, z, 0.0);
    const glm::dvec4 rotation(qx, qy, qz, qw);
    const bool is_good = message.number_count == message.numbers.size() &&
                         glm::length(position) < farthest &&
                         std::abs(glm::length(rotation) - 1.0) < 0.1;
    if (is_good) {
      stream_.put(time, std::array{position, rotation});
    }
    return is_good;
  }

  /// `seconds` have passed since the last call.
  [[nodiscard]] std::optional<Rigid> at(double time, double seconds) {
    const std::span shown = stream_.at(time);
    if (shown.empty()) {
      return std::nullopt;
    }
    age_ = std::min(age_ + seconds, fade_in);
    return Rigid{shown[0], rotation_of(shown[1])};
  }

  /// How far it has taken over from the animation.
  [[nodiscard]] float weight() const {
    return static_cast<float>(glm::smoothstep(0.0, fade_in, age_));
  }

  void add_counters_to(VmcStatus& status) const { stream_.add_counters_to(status); }

 private:
  VmcStream stream_;
  double age_ = 0.0;
};

}  // namespace

struct VmcDecoder::Impl final : OscHandler {
  explicit Impl(const VmcOptions& options)
      : kind(options.bones), root(true, options), face(options) {
    for (Index role = 0; role < role_count; ++role) {
      bones.emplace_back(role == 0, options);
    }
  }

  void take(const OscMessage& message) override {
    const auto count = [&](bool is_good) {
      ++(is_good ? status.used : status.bad);
      status.last_heard = is_good ? arrival : status.last_heard;
    };
    const bool is_bone = message.address == "/VMC/Ext/Bone/Pos";
    if (const auto role = is_bone ? roles.find(message.name) : roles.end(); role != roles.end()) {
      count(bones[role->second].put(arrival, message));
    } else if (is_bone && message.name.empty()) {
      count(false);
    } else if (message.address == "/VMC/Ext/Root/Pos") {
      count(root.put(arrival, message));
    } else if (message.address == "/VMC/Ext/Blend/Val") {
      count(message.number_count > 0 && std::isfinite(message.numbers[0]) &&
            face.set(message.name, message.numbers[0]));
    } else if (message.address == "/VMC/Ext/Blend/Apply") {
      face.commit(arrival);
      count(true);
    } else {
      ++status.ignored;
    }
  }

  void note_broken() override { ++status.bad; }

  VmcBones kind;
  std::map<std::string, Index, AnyCase> roles = roles_by_unity_name();
  TrackedTransform root;
  std::vector<TrackedTransform> bones;
  VmcBody body;
  VmcFace face;
  VmcStatus status;
  double arrival = 0.0;           ///< Of the packet that is being read.
  std::optional<double> applied;  ///< The time of the last pose.
};

Result<VmcDecoder> VmcDecoder::make(const VmcOptions& options) {
  Diagnostics diagnostics;
  if constexpr (!has_oscpack) {
    diagnostics.error("", "this Flounce was built without oscpack, so it does not read VMC");
  }
  if (std::isnan(options.delay) || options.delay < 0.0 || options.delay > 1.0) {
    diagnostics.error("delay", "must be from 0 to 1 second");
  }
  if (std::isnan(options.smoothing) || options.smoothing < 0.0F || options.smoothing > 100.0F) {
    diagnostics.error("smoothing", "must be from 0 to 100");
  }
  if (diagnostics.has_errors()) {
    return {std::nullopt, diagnostics};
  }
  return {VmcDecoder(std::make_unique<Impl>(options))};
}

VmcDecoder::VmcDecoder(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
VmcDecoder::VmcDecoder(VmcDecoder&&) noexcept = default;
VmcDecoder& VmcDecoder::operator=(VmcDecoder&&) noexcept = default;
VmcDecoder::~VmcDecoder() = default;

void VmcDecoder::receive([[maybe_unused]] std::span<const std::byte> packet, double time) {
  ++impl_->status.packets;
  impl_->arrival = time;
  if (!std::isfinite(time)) {
    impl_->note_broken();
  } else if constexpr (has_oscpack) {
    read_osc(packet, *impl_);
  }
}

void VmcDecoder::apply(double time, HumanoidPoser& poser) {
  Impl& self = *impl_;
  if (!std::isfinite(time)) {
    return;
  }
  // What is there for the very first pose has nothing to fade in from.
  const double seconds = self.applied ? std::max(time - *self.applied, 0.0) : fade_in;
  self.applied = time;

  SentBones sent;
  for (Index role = 0; role < role_count; ++role) {
    sent[role] = self.bones[role].at(time, seconds);
  }
  const NormalizedPose pose = self.body.normalize(sent, self.kind, poser.skeleton());
  for (Index role = 0; role < role_count; ++role) {
    if (sent[role]) {
      poser.set_rotation(humanoid_roles()[role].name, pose.rotations[role],
                         self.bones[role].weight());
    }
  }
  if (sent[0]) {
    poser.set_hips_offset(pose.hips_offset, self.bones[0].weight());
  }
  if (const std::optional<Rigid> root = self.root.at(time, seconds)) {
    const float weight = glm::length(root->position) > longest_slide ? 1.0F : self.root.weight();
    const Rigid placed =
        weight < 1.0F ? blend(Rigid(), from_unity(*root), weight) : from_unity(*root);
    poser.set_root({placed.position, placed.rotation});
  }
  self.face.apply(time, poser);
}

VmcStatus VmcDecoder::status() const {
  VmcStatus status = impl_->status;
  impl_->root.add_counters_to(status);
  for (const TrackedTransform& bone : impl_->bones) {
    bone.add_counters_to(status);
  }
  impl_->face.add_counters_to(status);
  return status;
}

}  // namespace flounce
