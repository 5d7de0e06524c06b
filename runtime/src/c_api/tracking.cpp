// Humanoid input and the VMC protocol. A build without flounce::assets has the same functions, so
// that the ABI is the same.
#include "base/text.hpp"
#include "c_api/frames.hpp"
#include "flounce/vmc.hpp"
#include "model/humanoid_roles.hpp"

// A shared pointer can be destroyed where its value's destructor is not there to link.
struct FlounceHumanoid {
  std::shared_ptr<flounce::HumanoidPoser> value;
  std::shared_ptr<const flounce::Model> model;
};

struct FlounceVmcDecoder {
  std::shared_ptr<flounce::VmcDecoder> value;
};

struct FlounceVmcListener {
  std::shared_ptr<flounce::VmcListener> value;
};

namespace flounce::c_api {
namespace {

/// As `call`, for a body that takes what a handle holds. The body is a template, so that a build
/// without assets never calls for what it names.
template <typename Handle, typename Body>
FlounceStatus call_with(Handle* handle, const char* name, const char* function,
                        [[maybe_unused]] const Body& body) noexcept {
  return call(function, [&] {
    [[maybe_unused]] auto& value = *need(handle, name).value;
    if constexpr (has_assets) {
      body(value);
    }
  });
}

/// Likewise `make(std::type_identity<Value>())`, which gives a Result.
template <typename Value, typename Make>
std::shared_ptr<Value> new_value([[maybe_unused]] const Make& make) {
  require_assets();
  if constexpr (has_assets) {
    return std::make_shared<Value>(take(make(std::type_identity<Value>())));
  }
  return nullptr;
}

[[maybe_unused]] VmcOptions to_vmc_options(const FlounceVmcOptions* given) {
  VmcOptions options;
  if (given != nullptr) {
    const FlounceVmcOptions read = read_struct(given, "options");
    require_known(read.bones >= FLOUNCE_VMC_BONES_DETECTED && read.bones <= FLOUNCE_VMC_BONES_OWN,
                  "bones", read.bones);
    options.bones = static_cast<VmcBones>(read.bones);
    options.delay = read.delay != nullptr ? *read.delay : options.delay;
    options.smoothing = read.smoothing != nullptr ? *read.smoothing : options.smoothing;
  }
  return options;
}

[[maybe_unused]] FlounceVmcStatus to_c_status(const VmcStatus& status) {
  return {.has_heard = status.last_heard ? 1U : 0U,
          .last_heard = status.last_heard.value_or(0.0),
          .packets = status.packets,
          .used = status.used,
          .ignored = status.ignored,
          .bad = status.bad,
          .gaps = status.gaps};
}

[[noreturn, maybe_unused]] void refuse_rotation(const std::string& role) {
  Diagnostics unknown;
  check_role_names({{role, ""}}, unknown);
  if (!unknown.empty()) {
    refuse(FLOUNCE_NOT_FOUND, unknown[0].message);
  }
  refuse(FLOUNCE_BAD_INPUT, "rotation and weight must be finite");
}

}  // namespace
}  // namespace flounce::c_api

using namespace flounce;
using namespace flounce::c_api;

FlounceStatus flounce_humanoid_create(const FlounceModel* model, FlounceHumanoid** humanoid) {
  return call(__func__, [&] {
    FlounceHumanoid*& made = new_handle(humanoid, "humanoid");
    const FlounceModel& source = need(model, "model");
    const auto make = [&]<typename Poser>(std::type_identity<Poser>) {
      return source.file ? Poser::make(*source.file, source.options.humanoid)
                         : Poser::make(source.model, source.options.humanoid);
    };
    made = new FlounceHumanoid{new_value<HumanoidPoser>(make), source.model};
  });
}

void flounce_humanoid_destroy(FlounceHumanoid* humanoid) { delete humanoid; }

FlounceStatus flounce_humanoid_get_roles(const FlounceHumanoid* humanoid, FlounceRole* roles,
                                         size_t capacity, size_t* count) {
  return call_with(humanoid, "humanoid", __func__, [&](const auto& poser) {
    auto role = poser.roles().begin();
    Output{roles, capacity, count}.fill(poser.roles().size(), [&](std::size_t) {
      const auto& [name, bone] = *role++;
      return FlounceRole{.bone = bone, .name = name.c_str()};
    });
  });
}

FlounceStatus flounce_humanoid_get_expressions(const FlounceHumanoid* humanoid, const char** names,
                                               size_t capacity, size_t* count) {
  return call_with(humanoid, "humanoid", __func__, [&](const auto& poser) {
    Output{names, capacity, count}.convert(poser.expressions(),
                                           [](const std::string& name) { return name.c_str(); });
  });
}

FlounceStatus flounce_humanoid_set_rotation(FlounceHumanoid* humanoid, const char* role,
                                            const FlounceQuat* rotation, float weight) {
  return call_with(humanoid, "humanoid", __func__, [&](auto& poser) {
    const auto [x, y, z, w] = need(rotation, "rotation");
    if (!poser.set_rotation(&need(role, "role"), or_unturned(glm::quat(w, x, y, z)), weight)) {
      refuse_rotation(role);
    }
  });
}

FlounceStatus flounce_humanoid_set_hips_offset(FlounceHumanoid* humanoid, const FlounceVec3* offset,
                                               float weight) {
  return call_with(humanoid, "humanoid", __func__, [&](auto& poser) {
    require_finite(poser.set_hips_offset(twin(need(offset, "offset")), weight),
                   "offset and weight");
  });
}

FlounceStatus flounce_humanoid_set_root(FlounceHumanoid* humanoid,
                                        const FlounceWorldTransform* root) {
  return call_with(humanoid, "humanoid", __func__, [&](auto& poser) {
    require_finite(poser.set_root(or_unturned(twin(need(root, "root")))), "root");
  });
}

FlounceStatus flounce_humanoid_set_expression(FlounceHumanoid* humanoid, const char* name,
                                              float weight) {
  return call_with(humanoid, "humanoid", __func__, [&](auto& poser) {
    require_finite(std::isfinite(weight), "weight");
    if (!poser.set_expression(&need(name, "name"), weight)) {
      refuse(FLOUNCE_NOT_FOUND,
             "no expression or morph " + in_quotes(name) + did_you_mean(name, poser.expressions()));
    }
  });
}

FlounceStatus flounce_humanoid_clear(FlounceHumanoid* humanoid) {
  return call_with(humanoid, "humanoid", __func__, [](auto& poser) { poser.clear(); });
}

FlounceStatus flounce_humanoid_pose(FlounceHumanoid* humanoid, const FlounceFrame* animation,
                                    FlounceFrame* frame) {
  return call_with(humanoid, "humanoid", __func__, [&](auto& poser) {
    const FlounceFrame under =
        animation != nullptr ? read_struct(animation, "animation") : FlounceFrame{};
    std::ignore = size_of(frame, "frame");  // Before the last frame's arrays are written over.
    FlounceFrame posed = to_c_frame(poser.pose(input_for(*humanoid->model, under)));
    posed.time = under.time;
    write_struct(posed, frame, "frame");
  });
}

FlounceStatus flounce_vmc_listener_create(const char* endpoint, const FlounceVmcOptions* options,
                                          FlounceVmcListener** listener) {
  return call(__func__, [&] {
    FlounceVmcListener*& made = new_handle(listener, "listener");
    const auto open = [&]<typename Listener>(std::type_identity<Listener>) {
      return Listener::open(&need(endpoint, "endpoint"), to_vmc_options(options));
    };
    made = new FlounceVmcListener{new_value<VmcListener>(open)};
  });
}

void flounce_vmc_listener_destroy(FlounceVmcListener* listener) { delete listener; }

FlounceStatus flounce_vmc_listener_get_port(const FlounceVmcListener* listener, uint16_t* port) {
  return call_with(listener, "listener", __func__,
                   [&](const auto& self) { need(port, "port") = self.port(); });
}

FlounceStatus flounce_vmc_listener_get_time(const FlounceVmcListener* listener, double* time) {
  return call_with(listener, "listener", __func__,
                   [&](const auto& self) { need(time, "time") = self.now(); });
}

FlounceStatus flounce_vmc_listener_apply(FlounceVmcListener* listener, FlounceHumanoid* humanoid) {
  return call_with(listener, "listener", __func__,
                   [&](auto& self) { self.apply(*need(humanoid, "humanoid").value); });
}

FlounceStatus flounce_vmc_listener_get_status(const FlounceVmcListener* listener,
                                              FlounceVmcStatus* status) {
  return call_with(listener, "listener", __func__, [&](const auto& self) {
    write_struct(to_c_status(self.status()), status, "status");
  });
}

FlounceStatus flounce_vmc_decoder_create(const FlounceVmcOptions* options,
                                         FlounceVmcDecoder** decoder) {
  return call(__func__, [&] {
    FlounceVmcDecoder*& made = new_handle(decoder, "decoder");
    const auto make = [&]<typename Decoder>(std::type_identity<Decoder>) {
      return Decoder::make(to_vmc_options(options));
    };
    made = new FlounceVmcDecoder{new_value<VmcDecoder>(make)};
  });
}

void flounce_vmc_decoder_destroy(FlounceVmcDecoder* decoder) { delete decoder; }

FlounceStatus flounce_vmc_decoder_receive(FlounceVmcDecoder* decoder, const void* bytes,
                                          size_t count, double time) {
  return call_with(decoder, "decoder", __func__, [&](auto& self) {
    require_finite(std::isfinite(time), "time");
    self.receive(need(static_cast<const std::byte*>(bytes), count, "bytes"), time);
  });
}

FlounceStatus flounce_vmc_decoder_apply(FlounceVmcDecoder* decoder, double time,
                                        FlounceHumanoid* humanoid) {
  return call_with(decoder, "decoder", __func__, [&](auto& self) {
    require_finite(std::isfinite(time), "time");
    self.apply(time, *need(humanoid, "humanoid").value);
  });
}

FlounceStatus flounce_vmc_decoder_get_status(const FlounceVmcDecoder* decoder,
                                             FlounceVmcStatus* status) {
  return call_with(decoder, "decoder", __func__, [&](const auto& self) {
    write_struct(to_c_status(self.status()), status, "status");
  });
}
