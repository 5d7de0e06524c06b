#pragma once

#include <algorithm>
#include <cmath>

#include "fields/field_table.hpp"

// What body chains and strands have in common: how they choose bones, and values along them.
namespace flounce {

template <typename Chain>
[[nodiscard]] std::vector<FieldRow> selector_rows(const char* name_help) {
  return {
      field("name", &Chain::name, name_help).structural().required(),
      field("roots", &Chain::roots, "Bones that swing, with every bone below them.")
          .structural()
          .names(Referent::bone),
      field("chains", &Chain::chains,
            "In place of roots: lists of bones, from root to tip. The last of each is only a tip.")
          .structural()
          .names(Referent::bone)
          .in_place_of("roots"),
      field("tipLength", &Chain::tip_length,
            "Adds a tip this far past each last bone, so that it swings too.")
          .structural()
          .unit("m")
          .range(0, max_length),
      choice(field("links", &Chain::links,
                   "open ties neighbouring chains into a sheet; loop also ties the last to the "
                   "first, as in a skirt."),
             {"none", "open", "loop"})
          .structural(),
  };
}

template <typename Chain>
void check_selectors(const Chain& chain, const std::string& noun, Diagnostics& diagnostics) {
  if (chain.roots.empty() && chain.chains.empty()) {
    diagnostics.error("roots", noun + R"( needs bones, in "roots" or in "chains")");
  } else if (!chain.roots.empty() && !chain.chains.empty()) {
    diagnostics.error("chains", R"(give "roots" or "chains", not both)");
  }
}

/// check_selectors as one JSON Schema.
inline constexpr const char* selectors_schema = R"({"oneOf": [
  {"required": ["roots"], "properties": {"roots": {"minItems": 1}}},
  {"required": ["chains"], "properties": {"chains": {"minItems": 1}}}]})";

/// Interpolates `count` values that are spread evenly over 0 to 1.
template <typename ValueAt>
[[nodiscard]] float sample_evenly(std::size_t count, float fraction, const ValueAt& value_at) {
  const float place =
      (fraction > 0.0F ? std::min(fraction, 1.0F) : 0.0F) * static_cast<float>(count - 1);
  const auto before = static_cast<std::size_t>(place);
  // std::lerp never leaves its ends, so a value in range stays in range.
  return std::lerp(value_at(before), value_at(std::min(before + 1, count - 1)),
                   place - std::floor(place));
}

}  // namespace flounce
