// Checks the manual's table for converting from other engines, as it is printed.
#include <gmock/gmock.h>

#include <glm/matrix.hpp>
#include <sstream>

#include "flounce/host.hpp"
#include "support/files.hpp"

namespace flounce::testing {
namespace {

/// The matrix of a formula such as `(x, z, -y) / 100`. A `w` is left as it is.
glm::mat3 matrix_of(const std::string& formula) {
  glm::mat3 matrix(0.0F);
  for (int row = 0, at = 0; row < 3; ++row, ++at) {
    at = static_cast<int>(formula.find_first_of("xyz", at));
    matrix[formula.at(at) - 'x'][row] = formula.at(at - 1) == '-' ? -1.0F : 1.0F;
  }
  const std::size_t slash = formula.find('/');
  return slash == std::string::npos ? matrix : matrix / std::stof(formula.substr(slash + 1));
}

struct Engine {
  std::string axes;  ///< Such as "Left-handed, Z up".
  glm::mat3 position;
  glm::mat3 rotation;
  glm::mat3 scale;

  [[nodiscard]] Transform convert(const Transform& bone) const {
    const glm::quat& turn = bone.rotation;
    return {position * bone.position,
            {turn.w, rotation * glm::vec3(turn.x, turn.y, turn.z)},
            scale * bone.scale};
  }

  /// A matrix of Flounce's, in the engine's terms.
  [[nodiscard]] glm::mat4 back(const glm::mat4& matrix) const {
    return glm::mat4(glm::inverse(position)) * matrix * glm::mat4(position);
  }

  [[nodiscard]] int up() const { return axes.find("Z up") != std::string::npos ? 2 : 1; }
};

std::vector<Engine> engines() {
  std::istringstream page(read_file(source_file("docs/embedding.md")));
  std::vector<Engine> found;
  for (std::string line; std::getline(page, line);) {
    if (line.starts_with("| Left-handed") || line.starts_with("| Right-handed")) {
      std::istringstream row(line.substr(2));
      std::array<std::string, 4> cells;
      for (std::string& cell : cells) {
        std::getline(row, cell, '|');
      }
      found.push_back({cells[0], matrix_of(cells[1]), matrix_of(cells[2]), matrix_of(cells[3])});
    }
  }
  EXPECT_EQ(found.size(), 3U);
  return found;
}

TEST(OtherAxes, AConvertedBoneIsTheSameTransform) {
  const Transform bone{{1, 2, 3}, from_euler_degrees({20, 50, -70}), {0.5F, 2, 3}};
  for (const Engine& engine : engines()) {
    SCOPED_TRACE(engine.axes);
    EXPECT_EQ(glm::determinant(engine.position) < 0.0F, engine.axes.starts_with("Left"));
    const glm::mat4 returned = engine.back(to_matrix(engine.convert(bone)));
    for (int column = 0; column < 4; ++column) {
      EXPECT_LT(glm::distance(returned[column], to_matrix(bone)[column]), 1e-5F);
    }
  }
}

TEST(OtherAxes, OnlyALeftHandedEngineNeedsItsTrianglesReversed) {
  for (const Engine& engine : engines()) {
    const glm::mat3& to = engine.position;
    const glm::vec3 normal = glm::cross(to[0], to[1]);  // Of the triangle 0, X, Y, which faces Z.
    EXPECT_EQ(glm::dot(normal, to[2]) < 0.0F, engine.axes.starts_with("Left")) << engine.axes;
  }
}

TEST(OtherAxes, ALimpTailHangsDownInTheEnginesOwnAxes) {
  for (const Engine& engine : engines()) {
    const float metre = engine.axes.find("centimetres") != std::string::npos ? 100.0F : 1.0F;
    const Transform root{.rotation = from_euler_degrees({10, 20, 30})};
    const Transform tip{.position = {0.3F * metre, 0, 0}};
    const auto model = make_model(
        {.bones = {{"Root", no_index, engine.convert(root)}, {"Tip", 0, engine.convert(tip)}}});
    Character character(*compile_rig_text(
        R"({"version": 1, "strands": [{"name": "tail", "roots": ["Root"], "stiffness": 0}]})",
        *model));
    character.warm_up(5.0);
    character.update({}, 0.0);
    std::array<glm::mat4, 2> matrices{};
    character.write_model_matrices(matrices);

    glm::vec3 below(0.0F);
    below[engine.up()] = -0.3F * metre;
    EXPECT_LT(glm::distance(glm::vec3(engine.back(matrices[1])[3]), below), 0.001F * metre)
        << engine.axes;
    EXPECT_NEAR(matrices[1][3].y, -0.3F, 0.001F) << engine.axes;
  }
}

}  // namespace
}  // namespace flounce::testing
