#pragma once

#include <string>
#include <vector>

namespace flounce::testing {

/// Writes small FBX files, in metres with Y up. Whatever adds an object gives its id.
class Fbx {
 public:
  struct Property {
    std::string name;
    std::string values;
    std::string type = "Number";
  };
  using Properties = std::vector<Property>;

  struct Keys {
    std::vector<double> seconds;
    std::string values;
    int flags = 4;                    ///< 2 is constant, 4 linear and 8 cubic.
    std::vector<float> slopes{0, 0};  ///< Out of each key, and into the next.
    std::string more{};
  };

  /// It is connected to `target`, or with `fed` to that property of it; or to nothing, for -1.
  int add(const std::string& type, const std::string& name, const std::string& kind, int target,
          const Properties& properties = {}, const std::string& records = "",
          const std::string& fed = "");
  void connect(int source, int target, const std::string& fed = "");

  int node(const std::string& name, int parent = 0, const Properties& properties = {}) {
    return add("Model", name, "LimbNode", parent, properties);
  }
  /// A unit square in XY.
  int square(int node, const std::string& records = "");
  /// A take that runs so long, from `start`. Gives its first layer.
  int take(double seconds, double start = 0.0);
  /// `component` is such as "d|X".
  void key(int layer, int object, const std::string& property, const std::string& component,
           const Keys& keys);

  [[nodiscard]] static std::string array(const std::string& name, const std::string& numbers) {
    return name + ": *0 {\na: " + numbers + "\n}\n";
  }

  [[nodiscard]] std::string text() const;
  /// With its arrays compressed. From version 7500 its offsets are of 64 bits.
  [[nodiscard]] std::string binary(unsigned version = 7400) const;

 private:
  std::string objects_;
  std::string connections_;
  int count_ = 0;
};

/// A skinned, textured square with a blend shape, and a take that keys it all.
[[nodiscard]] Fbx whole_fbx();

}  // namespace flounce::testing
