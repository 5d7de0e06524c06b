// A host with settings of its own, which CMakeLists.txt gives it. It must either be refused, or see
// the poses and the recovery that any host does.
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdio>

#include "flounce/character.hpp"
#include "flounce/host.hpp"

// NOLINTNEXTLINE(bugprone-exception-escape): an exception fails the test, as it should.
int main() {
  // A quarter turn about Z, which takes the tip from +X to +Y.
  const glm::quat quarter(std::sqrt(0.5F), 0.0F, 0.0F, std::sqrt(0.5F));
  const auto model =
      flounce::make_model({.bones = {{"Arm", flounce::no_index, {.rotation = quarter}},
                                     {"Tip", 0, {.position = glm::vec3(1.0F, 0.0F, 0.0F)}}}});
  const auto blueprint = flounce::compile_rig_text(
      R"({"version": 1, "bodies": [{"name": "ball", "bone": "Tip"}]})", *model);
  flounce::Character character(*blueprint);
  character.update({}, 0.0);
  const bool is_posed = std::abs(character.body_state(0).transform.position.y - 1.0) < 1e-5;

  // With its default radius, a kick reaches any distance whole.
  character.add_kick({.velocity = glm::vec3(3.0F, 0.0F, 0.0F), .center = glm::dvec3(1e3)});
  character.update({}, 1 / 60.0);
  const bool is_kicked = std::abs(character.body_state(0).linear_velocity.x - 3.0F) < 0.1F;

  const volatile std::uint32_t nan_bits = 0x7FC00000U;
  flounce::FrameInput input;
  input.wind.x = std::bit_cast<float>(std::uint32_t{nan_bits});
  character.update(input, 1 / 60.0);
  const bool saw_nan = character.counters().bad_inputs == 1;

  std::printf("posed %d, kicked %d, saw NaN %d\n", is_posed, is_kicked, saw_nan);
  return is_posed && is_kicked && saw_nan ? 0 : 1;
}
