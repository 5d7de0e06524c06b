#pragma once

#include "assets/posing.hpp"
#include "support/files.hpp"

namespace flounce::testing {

/// Writes small glTF files. Accessors are numbered in the order they are added.
class Gltf : public ::testing::Test {
 protected:
  template <typename Number = float>
  void add(const std::string& type, std::size_t count, std::initializer_list<Number> numbers,
           const std::string& rest = R"("componentType": 5126)") {
    const std::size_t size = numbers.size() * sizeof(Number);
    const std::string comma = view_count_ > 0 ? "," : "";
    views_ += comma + R"({"buffer": 0, "byteOffset": )" + std::to_string(bytes_.size()) +
              R"(, "byteLength": )" + std::to_string(size) + "}";
    accessors_ += comma + R"({"bufferView": )" + std::to_string(view_count_++) + R"(, "type": ")" +
                  type + R"(", "count": )" + std::to_string(count) + ", " + rest + "}";
    bytes_.append(reinterpret_cast<const char*>(numbers.begin()), size);
  }

  void add_triangle() { add<float>("VEC3", 3, {0, 0, 0, 1, 0, 0, 0, 1, 0}); }

  std::filesystem::path write(const std::string& body, const std::string& more_accessors = "") {
    folder.write("データ/my data.bin", bytes_ + ' ');
    return folder.write("データ/Модель.GLTF",
                        R"({"asset": {"version": "2.0"}, "buffers": [{"uri": "my%20data.bin"}],)"
                        R"("bufferViews": [)" +
                            views_ + R"(], "accessors": [)" + accessors_ + more_accessors + "],\n" +
                            body + "}");
  }

  std::string error_of(const std::string& body, const std::string& more_accessors = "") {
    const Result<ModelFile> result = load_model(write(body, more_accessors));
    EXPECT_FALSE(result);
    return to_string(result.diagnostics);
  }

  static std::string animate(const std::string& path, const std::string& mode, int node = 0) {
    return R"(, "animations": [{"samplers": [{"input": 0, "output": 1, "interpolation": ")" + mode +
           R"("}], "channels": [{"sampler": 0, "target": {"node": )" + std::to_string(node) +
           R"(, "path": ")" + path + R"("}}]}])";
  }

  /// The model, which must open. Its warnings go to `said`.
  ModelFile open(const std::string& body, const std::string& more_accessors = "") {
    Result<ModelFile> result = load_model(write(body, more_accessors));
    said = to_string(result.diagnostics);
    return or_fail(std::move(result));
  }

  ScratchFolder folder;
  std::string said;

 private:
  std::string bytes_;
  std::string views_;
  std::string accessors_;
  int view_count_ = 0;
};

}  // namespace flounce::testing
