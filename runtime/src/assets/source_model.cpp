#include "assets/source_model.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "flounce/limits.hpp"
#include "io/source_file.hpp"

namespace flounce {

void check_bone_count(std::size_t count) {
  if (count > limits::bones) {
    throw BadFile(fmt::format("the model has {} bones; the limit is {}", count, limits::bones));
  }
}

void warn_of_lost_letters(const Model& model, Diagnostics& diagnostics) {
  const auto warn_of_first = [&](const char* kind, const auto& parts) {
    const auto part = std::ranges::find_if(
        parts, [](const auto& each) { return each.name.find("\uFFFD") != std::string::npos; });
    if (part != parts.end()) {
      diagnostics.warning("",
                          fmt::format("the name of the {} {} is not UTF-8, and has lost letters; "
                                      "save the file as UTF-8",
                                      kind, in_quotes(part->name)));
    }
  };
  warn_of_first("bone", model.bones);
  warn_of_first("mesh", model.meshes);
  warn_of_first("morph", model.morphs);
  warn_of_first("material", model.materials);
}

}  // namespace flounce
