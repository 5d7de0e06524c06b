#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <string>

// What VRM 1.0 renamed. The VMC protocol still uses the old names.
namespace flounce {

struct Renaming {
  const char* before;
  const char* after;
};

inline constexpr auto renamed_roles =
    std::to_array<Renaming>({{"leftThumbProximal", "leftThumbMetacarpal"},
                             {"leftThumbIntermediate", "leftThumbProximal"},
                             {"rightThumbProximal", "rightThumbMetacarpal"},
                             {"rightThumbIntermediate", "rightThumbProximal"}});

/// With those that kept their names, or are new.
inline constexpr auto renamed_presets = std::to_array<Renaming>({{"a", "aa"},
                                                                 {"i", "ih"},
                                                                 {"u", "ou"},
                                                                 {"e", "ee"},
                                                                 {"o", "oh"},
                                                                 {"joy", "happy"},
                                                                 {"sorrow", "sad"},
                                                                 {"fun", "relaxed"},
                                                                 {"blink_l", "blinkLeft"},
                                                                 {"blink_r", "blinkRight"},
                                                                 {"lookup", "lookUp"},
                                                                 {"lookdown", "lookDown"},
                                                                 {"lookleft", "lookLeft"},
                                                                 {"lookright", "lookRight"},
                                                                 {"angry", "angry"},
                                                                 {"blink", "blink"},
                                                                 {"neutral", "neutral"},
                                                                 {"surprised", "surprised"}});

[[nodiscard]] inline std::string renamed(std::span<const Renaming> renamings,
                                         const std::string& name) {
  const auto found = std::ranges::find(renamings, name, &Renaming::before);
  return found != renamings.end() ? found->after : name;
}

}  // namespace flounce
