// The host's frames: updates of one character or many, and tracks that smooth them.
#include "c_api/frames.hpp"

#include <fmt/core.h>

#include "c_api/host_callbacks.hpp"
#include "flounce/pose_track.hpp"

struct FlouncePoseTrack {
  flounce::PoseTrack track;
};

namespace flounce::c_api {
namespace {

void require_at_most(std::size_t given, std::size_t own, const char* name) {
  if (given > own) {
    refuse(FLOUNCE_BAD_INPUT,
           fmt::format("frame->{} is {}, and the character has {}", name, given, own));
  }
}

FrameInput to_input(const FlounceFrame& frame) {
  return {.pose = twins(need(frame.pose, frame.bone_count, "frame->pose")),
          .morph_weights = need(frame.morph_weights, frame.morph_count, "frame->morph_weights"),
          .root = or_unturned(twin(frame.root)),
          .props = twins(need(frame.props, frame.prop_count, "frame->props")),
          .wind = twin(frame.wind),
          .time = frame.time != nullptr ? std::optional(*frame.time) : std::nullopt};
}

}  // namespace

FrameInput input_for(const Model& model, const FlounceFrame& frame) {
  require_at_most(frame.bone_count, model.bones.size(), "bone_count");
  require_at_most(frame.morph_count, model.morphs.size(), "morph_count");
  return to_input(frame);
}

FlounceFrame to_c_frame(const FrameInput& input) {
  return {.wind = twin(input.wind),
          .root = twin(input.root),
          .pose = twins(input.pose).data(),
          .bone_count = input.pose.size(),
          .morph_weights = input.morph_weights.data(),
          .morph_count = input.morph_weights.size(),
          .props = twins(input.props).data(),
          .prop_count = input.props.size()};
}

namespace {

FrameInput input_for(FlounceCharacter& handle, const FlounceFrame& frame) {
  require_at_most(frame.prop_count, handle.prop_places.size(), "prop_count");
  FrameInput input = c_api::input_for(*handle.blueprint.model.model, frame);
  // C++ takes a rotation of all zeros for bad input, so it is given a mended copy of the props.
  std::ranges::transform(input.props, handle.prop_places.begin(),
                         [](const WorldTransform& place) { return or_unturned(place); });
  input.props = std::span(handle.prop_places).first(input.props.size());
  return input;
}

/// update_all takes characters side by side, so they are lent out of their handles for the call.
class Crowd {
 public:
  /// There must be a first handle, which is in no other crowd; it keeps the memory between calls.
  explicit Crowd(std::span<FlounceCharacter* const> handles)
      : handles_(handles),
        characters_(handles.front()->crowd),
        inputs_(handles.front()->crowd_inputs) {
    inputs_.clear();
    characters_.reserve(handles.size());
  }
  Crowd(const Crowd&) = delete;
  Crowd& operator=(const Crowd&) = delete;

  ~Crowd() {
    for (std::size_t i = 0; i < characters_.size(); ++i) {
      handles_[i]->character = std::move(characters_[i]);
      handles_[i]->in_crowd = false;
    }
    characters_.clear();
  }

  void update(const FlounceFrame* frames, double seconds, const ParallelFor& parallel_for) {
    for (std::size_t i = 0; i < handles_.size(); ++i) {
      FlounceCharacter& handle = need(handles_[i], "a character");
      if (handle.in_crowd) {
        refuse(FLOUNCE_BAD_INPUT, fmt::format("characters[{}] is in the list twice", i));
      }
      inputs_.push_back(input_for(handle, read_struct(frames, "frames", i)));
      characters_.push_back(std::move(handle.character));
      handle.in_crowd = true;
    }
    update_all(characters_, inputs_, seconds, parallel_for);
  }

 private:
  std::span<FlounceCharacter* const> handles_;
  std::vector<Character>& characters_;
  std::vector<FrameInput>& inputs_;
};

}  // namespace
}  // namespace flounce::c_api

using namespace flounce;
using namespace flounce::c_api;

FlounceStatus flounce_character_update(FlounceCharacter* character, const FlounceFrame* frame,
                                       double seconds) {
  return call_on(character, __func__, [&](Character& self) {
    self.update(input_for(*character, read_struct(frame, "frame")), seconds);
  });
}

FlounceStatus flounce_update_all(FlounceCharacter* const* characters, const FlounceFrame* frames,
                                 size_t count, double seconds, FlounceParallelFor parallel_for,
                                 void* host_context) {
  return call(__func__, [&] {
    if (count > 0) {
      const std::span handles = need(characters, count, "characters");
      std::ignore = character_in(handles.front(), "a character");
      Crowd(handles).update(frames, seconds, through_host(parallel_for, host_context));
      forget_last_call();  // The host may have made calls of its own from inside.
    }
  });
}

FlounceStatus flounce_pose_track_create(double delay, FlouncePoseTrack** track) {
  return call(__func__, [&] {
    FlouncePoseTrack*& made = new_handle(track, "track");
    if (!std::isfinite(delay) || delay < 0.0) {
      refuse(FLOUNCE_BAD_INPUT, "delay must be 0 or more seconds");
    }
    made = new FlouncePoseTrack{PoseTrack(delay)};
  });
}

void flounce_pose_track_destroy(FlouncePoseTrack* track) { delete track; }

FlounceStatus flounce_pose_track_add(FlouncePoseTrack* track, double time,
                                     const FlounceFrame* frame) {
  return call(__func__, [&] {
    PoseTrack& poses = need(track, "track").track;
    require_finite(std::isfinite(time), "time");
    poses.add(time, to_input(read_struct(frame, "frame")));
  });
}

FlounceStatus flounce_pose_track_clear(FlouncePoseTrack* track) {
  return call(__func__, [&] { need(track, "track").track.clear(); });
}

FlounceStatus flounce_pose_track_sample(FlouncePoseTrack* track, double time, FlounceFrame* frame) {
  return call(__func__, [&] {
    PoseTrack& poses = need(track, "track").track;
    require_finite(std::isfinite(time), "time");
    write_struct(to_c_frame(poses.at(time)), frame, "frame");
  });
}

FlounceStatus flounce_pose_track_set_smoothing(FlouncePoseTrack* track, float smoothing) {
  return call(__func__, [&] {
    PoseTrack& poses = need(track, "track").track;
    if (!std::isfinite(smoothing) || smoothing < 0.0F) {
      refuse(FLOUNCE_BAD_INPUT, "smoothing must be 0 or more");
    }
    poses.set_smoothing(smoothing);
  });
}

FlounceStatus flounce_pose_track_get_counters(const FlouncePoseTrack* track,
                                              FlounceTrackingCounters* counters) {
  return call(__func__, [&] {
    const TrackingCounters counted = need(track, "track").track.counters();
    write_struct({.samples = counted.samples,
                  .bad = counted.bad,
                  .mistimed = counted.mistimed,
                  .gaps = counted.gaps,
                  .resynchronisations = counted.resynchronisations},
                 counters, "counters");
  });
}
