#pragma once

#include <oscpack/osc/OscOutboundPacketStream.h>

#include <array>
#include <glm/gtc/quaternion.hpp>
#include <string>
#include <vector>

// Writes VMC's packets.
namespace flounce::testing {

template <typename... Arguments>
std::string osc_message(const char* address, const Arguments&... arguments) {
  std::array<char, 1024> buffer{};
  osc::OutboundPacketStream stream(buffer.data(), buffer.size());
  ((stream << osc::BeginMessage(address)) << ... << arguments) << osc::EndMessage;
  return {stream.Data(), stream.Size()};
}

inline std::string osc_bundle(const std::vector<std::string>& elements) {
  std::string bundle("#bundle\0\0\0\0\0\0\0\0\1", 16);
  for (const std::string& element : elements) {
    bundle += {0, 0, static_cast<char>(element.size() >> 8U), static_cast<char>(element.size())};
    bundle += element;
  }
  return bundle;
}

/// Takes glTF's axes, and sends Unity's: X is mirrored. `name` is a role of VRM 0.x, or "root".
inline std::string place_message(std::string name, const glm::vec3& position, const glm::quat& q) {
  const char* address = name == "root" ? "/VMC/Ext/Root/Pos" : "/VMC/Ext/Bone/Pos";
  name[0] = static_cast<char>(name[0] - 'a' + 'A');
  return osc_message(address, name.c_str(), -position.x, position.y, position.z, q.x, -q.y, -q.z,
                     q.w);
}

inline std::string blend_message(const std::string& name, float weight) {
  return osc_message("/VMC/Ext/Blend/Val", name.c_str(), weight);
}

inline std::string apply_message() { return osc_message("/VMC/Ext/Blend/Apply"); }

}  // namespace flounce::testing
