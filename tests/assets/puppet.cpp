#include "assets/puppet.hpp"

#include <cstdint>
#include <sstream>

namespace flounce::testing {
namespace {

struct Joint {
  std::string role;
  int parent = -1;
  glm::vec3 offset{0.0F};  ///< From the parent, in the model's axes.
};

std::vector<Joint> joints_of(const Puppet& puppet) {
  std::vector<Joint> joints{{"hips", -1, {0, 1, 0}},
                            {"spine", 0, {0, 0.1, 0}},
                            {"chest", 1, {0, 0.2, 0}},
                            {"neck", 2, {0, 0.2, 0}},
                            {"head", 3, {0, 0.1, 0}}};
  const auto add_limb = [&](const std::vector<std::string>& roles, int parent,
                            const glm::vec3& start, const glm::vec3& bone) {
    for (const std::string& role : roles) {
      joints.push_back({role, parent, role == roles.front() ? start : bone});
      parent = static_cast<int>(joints.size()) - 1;
    }
  };
  const float droop = glm::radians(puppet.arm_droop);
  for (const auto& [side, x] : {std::pair<std::string, float>("left", 1), {"right", -1}}) {
    add_limb({side + "UpperArm", side + "LowerArm", side + "Hand"}, 2, {0.2F * x, 0.15F, 0},
             0.3F * glm::vec3(x * std::cos(droop), -std::sin(droop), 0));
  }
  for (const auto& [side, x] : {std::pair<std::string, float>("left", 1), {"right", -1}}) {
    add_limb({side + "UpperLeg", side + "LowerLeg", side + "Foot"}, 0, {0.1F * x, -0.1F, 0},
             {0, -0.4F, 0});
  }
  for (Joint& joint : joints) {
    joint.offset = puppet.facing * joint.offset * puppet.size;
  }
  return joints;
}

template <typename Value>
Value by_role(const std::map<std::string, Value>& values, const Joint& joint, const Value& usual) {
  return values.contains(joint.role) ? values.at(joint.role) : usual;
}

std::string base64(const std::vector<float>& numbers) {
  const char* digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(numbers.data());
  const std::size_t bits = numbers.size() * 32;
  std::string text;
  for (std::size_t first = 0; first < bits; first += 6) {
    unsigned digit = 0;
    for (std::size_t bit = first; bit < first + 6; ++bit) {
      digit = 2 * digit + (bit < bits ? (bytes[bit / 8] >> (7 - bit % 8)) & 1U : 0);
    }
    text += digits[digit];
  }
  return text;
}

/// A JSON list or object that is written item by item.
struct Items {
  std::string text;
  int count = 0;

  std::string add(const std::string& item) {
    text += (count > 0 ? "," : "") + item;
    return std::to_string(count++);
  }
};

std::string list_of(std::initializer_list<float> numbers) {
  std::ostringstream text;
  text.precision(9);
  for (const float number : numbers) {
    text << (text.tellp() > 0 ? ',' : '[') << number;
  }
  return text.str() + ']';
}

/// A glTF's data, and its one clip from 0 to 1 s.
struct Keys {
  std::vector<float> numbers;
  Items accessors;
  Items samplers;
  Items channels;

  std::string add(const std::string& type, int count, std::initializer_list<float> values) {
    const std::string offset = std::to_string(numbers.size() * sizeof(float));
    numbers.insert(numbers.end(), values);
    return accessors.add(R"({"bufferView": 0, "componentType": 5126, "byteOffset": )" + offset +
                         R"(, "count": )" + std::to_string(count) + R"(, "type": ")" + type +
                         "\"}");
  }

  void animate(int node, const std::string& path, std::initializer_list<float> ends) {
    const std::string input = add("SCALAR", 2, {0, 1});
    const std::string output = add(path == "rotation" ? "VEC4" : "VEC3", 2, ends);
    channels.add(R"({"sampler": )" +
                 samplers.add(R"({"input": )" + input + R"(, "output": )" + output + "}") +
                 R"(, "target": {"node": )" + std::to_string(node) + R"(, "path": ")" + path +
                 "\"}}");
  }
};

/// About X, then Y, then Z. Unlike GLM's, these hold at a right angle about Y.
glm::vec3 degrees_of(const glm::quat& turn) {
  const glm::vec3 x_axis = turn * glm::vec3(1, 0, 0);
  const float z = std::atan2(x_axis.y, x_axis.x);
  const glm::mat3 rest = glm::mat3_cast(glm::angleAxis(-z, glm::vec3(0, 0, 1)) * turn);
  return glm::degrees(
      glm::vec3(std::atan2(-rest[2].y, rest[1].y), std::atan2(-rest[0].z, rest[0].x), z));
}

void write_joint(const Puppet& puppet, const std::vector<Joint>& joints, int index,
                 std::ostream& tree, std::ostream& rest, std::ostream& moved) {
  const Joint& joint = joints[index];
  const glm::vec3 offset = index == 0 ? glm::vec3(0.0F) : joint.offset;
  tree << (index == 0 ? "ROOT " : "JOINT ") << by_role(puppet.names, joint, joint.role)
       << "\n{\nOFFSET " << offset.x << ' ' << offset.y << ' ' << offset.z << "\nCHANNELS "
       << (index == 0 ? "6 Xposition Yposition Zposition" : "3")
       << " Zrotation Yrotation Xrotation\n";
  const glm::vec3 angles = degrees_of(by_role(puppet.turns, joint, glm::quat(1, 0, 0, 0)));
  rest << " 0 0 0";
  moved << ' ' << angles.z << ' ' << angles.y << ' ' << angles.x;
  for (int child = 0; child < std::ssize(joints); ++child) {
    if (joints[child].parent == index) {
      write_joint(puppet, joints, child, tree, rest, moved);
    }
  }
  tree << "}\n";
}

}  // namespace

std::string Puppet::gltf(const std::string& extension, const std::string& more) const {
  const std::vector<Joint> joints = joints_of(*this);
  const auto axes_of = [&](int joint) {
    return glm::angleAxis(odd_axes ? static_cast<float>(joint + 1) : 0.0F,
                          glm::normalize(glm::vec3(1, joint, 2)));
  };
  Keys keys;
  keys.add("VEC3", 3, {0, 0, 0, 1, 0, 0, 0, 1, 0});
  Items nodes;
  Items roles;
  for (int index = 0; index < std::ssize(joints); ++index) {
    const Joint& joint = joints[index];
    const glm::quat into_parent = glm::conjugate(axes_of(joint.parent));
    const glm::vec3 at = into_parent * joint.offset;
    const glm::quat q = into_parent * axes_of(index);
    Items children;
    for (int child = 0; child < std::ssize(joints); ++child) {
      if (joints[child].parent == index) {
        children.add(std::to_string(child));
      }
    }
    const std::string node =
        nodes.add(R"({"name": ")" + by_role(names, joint, joint.role) + R"(", "children": [)" +
                  children.text + R"(], "translation": )" + list_of({at.x, at.y, at.z}) +
                  R"(, "rotation": )" + list_of({q.x, q.y, q.z, q.w}) + "}");
    roles.add(extension == "VRM" ? R"({"bone": ")" + joint.role + R"(", "node": )" + node + "}"
                                 : '"' + joint.role + R"(": {"node": )" + node + "}");
    if (turns.contains(joint.role)) {
      const glm::quat r = into_parent * turns.at(joint.role) * axes_of(index);
      keys.animate(index, "rotation", {q.x, q.y, q.z, q.w, r.x, r.y, r.z, r.w});
    }
    if (index == 0) {
      keys.animate(0, "translation",
                   {at.x, at.y, at.z, at.x + step.x, at.y + step.y, at.z + step.z});
    }
  }
  if (!turns.empty()) {
    keys.animate(nodes.count, "translation", {0, 0, 0, 1, 0, 0});
  }
  nodes.add(R"({"name": "Face", "mesh": 0})");
  const std::string bones = extension == "VRM" ? '[' + roles.text + ']' : '{' + roles.text + '}';
  return R"({"asset": {"version": "2.0"}, "nodes": [)" + nodes.text +
         R"(], "meshes": [{"primitives": [{"attributes": {"POSITION": 0},
            "targets": [{"POSITION": 0}, {"POSITION": 0}]}]}],
            "buffers": [{"uri": "data:;base64,)" +
         base64(keys.numbers) + R"("}], "bufferViews": [{"buffer": 0, "byteLength": )" +
         std::to_string(keys.numbers.size() * sizeof(float)) + R"(}], "accessors": [)" +
         keys.accessors.text + R"(], "animations": [{"samplers": [)" + keys.samplers.text +
         R"(], "channels": [)" + keys.channels.text + R"(]}], "extensions": {")" + extension +
         R"(": {"humanoid": {"humanBones": )" + bones + "}" + more + "}}}";
}

std::string Puppet::bvh() const {
  const std::vector<Joint> joints = joints_of(*this);
  const glm::vec3 start = joints[0].offset;
  std::ostringstream tree;
  std::ostringstream rest;
  std::ostringstream moved;
  rest << start.x << ' ' << start.y << ' ' << start.z;
  moved << start.x + step.x << ' ' << start.y + step.y << ' ' << start.z + step.z;
  write_joint(*this, joints, 0, tree, rest, moved);
  return "HIERARCHY\n" + tree.str() + "MOTION\nFrames: 2\nFrame Time: 1\n" + rest.str() + '\n' +
         moved.str() + '\n';
}

}  // namespace flounce::testing
