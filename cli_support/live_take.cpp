#include "cli_support/live_take.hpp"

#include <fmt/core.h>

#include <cmath>
#include <iostream>

#include "cli_support/console.hpp"
#include "cli_support/tracker_text.hpp"
#include "platform/process.hpp"

namespace flounce::cli {
namespace {

void doze(double seconds) {
  constexpr double longest = 0.02;  // Between looks for a signal; s.
  std::this_thread::sleep_for(std::chrono::duration<double>(std::min(seconds, longest)));
}

Stage stage_of_one(const LoadedScene& scene, Index role) {
  SceneCharacter character = scene.scene.characters[role];
  character.copies = 1;
  character.warm_up = 0.0;
  LoadedScene alone{.roles = {scene.roles[role]}};
  alone.scene.characters = {character};
  Stage stage(std::move(alone));
  std::ignore = stage.set_rig(0, {});
  return stage;
}

/// What holds still takes two keys, however long it does.
template <typename Value>
void add_key(Curve<Value>& curve, double time, const Value& value) {
  const std::size_t keys = curve.values.size();
  if (keys < 2 || curve.values[keys - 1] != value || curve.values[keys - 2] != value) {
    curve.times.emplace_back();
    curve.values.push_back(value);
  }
  curve.times.back() = static_cast<float>(time);
}

void add_keys(Clip& clip, double time, const LiveTake::Frame& frame) {
  clip.duration = time;
  clip.bones.resize(frame.pose.size());
  clip.morphs.resize(frame.morph_weights.size());
  for (Index bone = 0; bone < frame.pose.size(); ++bone) {
    BoneTrack& track = clip.bones[bone];
    track.bone = bone;
    add_key(track.position, time, frame.pose[bone].position);
    add_key(track.rotation, time, frame.pose[bone].rotation);
    add_key(track.scale, time, frame.pose[bone].scale);
  }
  for (Index morph = 0; morph < frame.morph_weights.size(); ++morph) {
    clip.morphs[morph].morph = morph;
    add_key(clip.morphs[morph].weight, time, frame.morph_weights[morph]);
  }
}

}  // namespace

std::unique_ptr<LiveTake> LiveTake::open(const std::string& endpoint, const LoadedScene& scene,
                                         Index role, bool quiet) {
  if (role >= scene.roles.size()) {
    std::cerr << "--vmc: the scene has no character for the tracker to pose\n";
    return nullptr;
  }
  while (const std::optional<Attachment>& attach = scene.scene.characters[role].attach) {
    role = attach->character;
  }
  const Avatar& avatar = *scene.roles[role].avatar;
  Result<HumanoidPoser> poser =
      HumanoidPoser::make(*avatar.model_file, avatar.rig_file.rig.humanoid);
  Result<VmcListener> listener = VmcListener::open(endpoint);
  Diagnostics diagnostics = poser.diagnostics;
  diagnostics.append(listener.diagnostics);
  if (!print_diagnostics(of_vmc_option(diagnostics))) {
    return nullptr;
  }
  return std::make_unique<LiveTake>(std::move(*listener), std::move(*poser), scene, role, quiet);
}

LiveTake::LiveTake(VmcListener listener, HumanoidPoser poser, const LoadedScene& scene, Index role,
                   bool quiet)
    : listener_(std::move(listener)),
      poser_(std::move(poser)),
      role_(role),
      quiet_(quiet),
      stage_(stage_of_one(scene, role)) {}

bool LiveTake::begin(double fps, double duration) {
  if (!quiet_) {
    std::cerr << fmt::format("Waiting for a tracker on {}\n", listener_.endpoint());
  }
  // A person may take any time to start the tracker, but a script must not hang.
  constexpr double scripts_patience = 1.0;  // s.
  const double deadline =
      platform::is_standard_error_a_terminal() ? INFINITY : listener_.now() + scripts_patience;
  while (!listener_.status().last_heard && listener_.now() < deadline &&
         !InterruptGuard::interrupted()) {
    doze(0.002);
  }
  if (InterruptGuard::interrupted()) {
    return false;
  }
  InterruptGuard::expect_stop();
  if (!quiet_) {
    std::cerr << fmt::format("Recording {} s. Ctrl-C ends it sooner, and keeps it.\n",
                             rounded(duration));
  }
  fps_ = fps;
  // By then the first frame is whole, and is the one that plays.
  const double origin = listener_.now() + VmcOptions().delay;
  recorder_.emplace([=, this](const std::atomic<bool>& stop) {
    record(stop, origin, static_cast<std::uint64_t>(std::llround(duration * fps)));
    const std::scoped_lock lock(mutex_);
    has_ended_ = true;
    changed_.notify_one();
  });
  return true;
}

void LiveTake::record(const std::atomic<bool>& stop, double origin, std::uint64_t last_frame) {
  WorldTransform tracker_root;
  stage_.set_puppeteer(0, [&](const FrameInput& animation) {
    listener_.apply(origin + stage_.time(), poser_);
    const FrameInput posed = poser_.pose(animation);
    tracker_root = posed.root;
    return posed;
  });
  for (std::uint64_t frame = 0; frame <= last_frame; ++frame) {
    const double time = static_cast<double>(frame) / fps_;
    do {
      if (frame > 0 && (stop || InterruptGuard::stop_came())) {
        return;
      }
      doze(origin + time - listener_.now());
    } while (listener_.now() < origin + time);
    stage_.advance_to(time);
    const FrameInput& input = stage_.input(0);
    const std::scoped_lock lock(mutex_);
    frames_.push_back({{input.pose.begin(), input.pose.end()},
                       {input.morph_weights.begin(), input.morph_weights.end()},
                       tracker_root,
                       input.root});
    changed_.notify_one();
  }
}

std::optional<LiveTake::Frame> LiveTake::next() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return has_ended_ || !frames_.empty(); });
  if (frames_.empty()) {
    InterruptGuard::expect_no_stop();
    return std::nullopt;
  }
  Frame frame = std::move(frames_.front());
  frames_.pop_front();
  return frame;
}

double LiveTake::cast_in(LoadedScene& scene) {
  Role& role = scene.roles[role_];
  Motion& motion = scene.scene.characters[role_].motion;
  Clip clip{.name = "vmc", .physics = role.clip ? role.clip->physics : Clip().physics};
  std::vector<MotionKey> keys;
  bool has_moved = false;
  while (const std::optional<Frame> frame = next()) {
    const double time = static_cast<double>(keys.size()) / fps_;
    keys.push_back({time, frame->root.position, frame->root.rotation,
                    motion.path ? glm::vec3(1.0F) : sample_motion(motion, time).scale,
                    teleport_between(motion, clip.duration, time)});
    add_keys(clip, time, *frame);
    has_moved |= frame->tracker_root != WorldTransform();
  }
  if (has_moved) {
    motion = {std::move(keys)};
  }
  role.morphs.clear();  // They are in the clip now.
  role.clip = std::make_shared<const Clip>(std::move(clip));
  return role.clip->duration;
}

bool LiveTake::report(Severity of_silence) const {
  const VmcStatus status = listener_.status();
  if (!status.last_heard) {
    const std::string hint =
        status.packets > 0 ? counted(status.packets, "packet") + " came, but no pose"
        : listener_.endpoint().starts_with("127.")
            ? fmt::format("for one on another device, give 0.0.0.0:{}", listener_.port())
            : "check where it sends to, and the firewall";
    Diagnostics silence;
    silence.add(
        {.severity = of_silence,
         .message = fmt::format("no tracker was heard on {}; {}", listener_.endpoint(), hint)});
    print_diagnostics(of_vmc_option(silence), !quiet_);
  } else if (!quiet_) {
    std::cerr << "The tracker sent " << tracker_summary(status) << ".\n";
  }
  return status.last_heard.has_value();
}

}  // namespace flounce::cli
