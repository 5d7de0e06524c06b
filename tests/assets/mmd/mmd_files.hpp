#pragma once

#include <string>
#include <vector>

#include "assets/mmd/pmx_document.hpp"
#include "assets/posing.hpp"
#include "support/files.hpp"

// Writes small PMX, PMD and VMD files. Everything is given as MMD has it: left-handed, in its
// units.
namespace flounce::testing {

inline constexpr float mmd_unit = 0.08F;  // m.

struct PmxLayout {
  bool utf16 = true;
  int index_bytes = 2;
  int extra_uvs = 0;
  int weight_kind = 2;  ///< One bone, two, four, spherical, or dual quaternion.
};

/// A morph with no offsets is written as one of materials.
std::string pmx_bytes(const pmx::Document& file, const PmxLayout& layout = {});

/// Names are written as they are, and so must be Shift-JIS.
std::string pmd_bytes(const pmx::Document& file, bool has_english = false);

/// Loads the file that a document makes.
Result<ModelFile> load_pmx(const pmx::Document& file, const PmxLayout& layout = {},
                           const LoadOptions& options = {});

/// Names are Shift-JIS.
struct Vmd {
  struct BoneKey {
    std::string name;
    std::uint32_t frame = 0;
    glm::vec3 offset{0.0F};
    glm::quat rotation{1.0F, 0.0F, 0.0F, 0.0F};
    /// x1, y1, x2 and y2 out of 127, for X, Y, Z and rotation.
    std::array<glm::ivec4, 4> curves{
        {{20, 20, 107, 107}, {20, 20, 107, 107}, {20, 20, 107, 107}, {20, 20, 107, 107}}};
    bool has_physics = true;
  };
  struct ValueKey {
    std::string name;
    std::uint32_t frame = 0;
    float value = 0.0F;
  };

  std::vector<BoneKey> bones;
  std::vector<ValueKey> morphs;
  std::vector<ValueKey> ik;
};

std::string vmd_bytes(const Vmd& motion);
Result<std::vector<Clip>> load_vmd(const Vmd& motion, const Model& model);

/// A triangle on a root and a tip 5 units above it.
pmx::Document triangle_pmx();

/// A ball at the bone `tip`, 4 units under a joint at the bone `arm`, which is 10 up.
pmx::Document pendulum_pmx();

}  // namespace flounce::testing
