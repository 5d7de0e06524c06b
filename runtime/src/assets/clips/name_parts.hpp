#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace flounce {

using WordList = std::initializer_list<std::string_view>;

/// What a bone's name says of its place in a body. Japanese is put into English, so `左手首`,
/// `wrist_L` and `mixamorig:LeftWrist` are the same.
struct NameParts {
  std::string side;  ///< "left", "right" or empty.
  std::vector<std::string> words;

  explicit NameParts(std::string_view name);

  /// Whether its last word, or its last two run together, is one of these.
  [[nodiscard]] bool ends_in(WordList choices) const;
  /// Whether one of these is in any of its words.
  [[nodiscard]] bool holds(WordList parts) const;
  /// An animator's handle, or a marker, rather than a part of the body.
  [[nodiscard]] bool is_helper() const;
};

}  // namespace flounce
