#include "assets/clips/name_parts.hpp"

#include <algorithm>
#include <array>

#include "model/bone_words.hpp"

namespace flounce {
namespace {

struct Translation {
  std::string_view japanese;
  std::string_view english;
};

/// MMD's names. A term comes before any that it begins with.
constexpr auto translations = std::to_array<Translation>(
    {{"左", "left"},      {"右", "right"},       {"上半身", "spine"},     {"下半身", "pelvis"},
     {"首", "neck"},      {"頭", "head"},        {"肩", "shoulder"},      {"腕", "arm"},
     {"ひじ", "elbow"},   {"肘", "elbow"},       {"手首", "wrist"},       {"手", "hand"},
     {"足首", "ankle"},   {"足", "leg"},         {"ひざ", "knee"},        {"膝", "knee"},
     {"つま先", "toe"},   {"爪先", "toe"},       {"親指", "thumb"},       {"人指", "index"},
     {"人差指", "index"}, {"人差し指", "index"}, {"中指", "middle"},      {"薬指", "ring"},
     {"小指", "little"},  {"捩", "twist"},       {"捻", "twist"},         {"先", "end"},
     {"補助", "helper"},  {"ダミー", "dummy"},   {"キャンセル", "cancel"}});

bool is_any(std::string_view word, WordList choices) {
  return std::ranges::find(choices, word) != choices.end();
}

/// What lies between the known terms stays a word, so that `頭飾り` (headdress) is no head.
void add_translated(std::string_view text, std::vector<std::string>& words) {
  for (bool in_unknown_word = false; !text.empty();) {
    const auto term = std::ranges::find_if(
        translations, [&](const Translation& each) { return text.starts_with(each.japanese); });
    const bool is_known = term != translations.end();
    if (is_known || !in_unknown_word) {
      words.emplace_back();
    }
    words.back() += is_known ? term->english : text.substr(0, 1);
    text.remove_prefix(is_known ? term->japanese.size() : 1);
    in_unknown_word = !is_known;
  }
}

/// Takes the side off a word that is one, or that has one run into it, as in `lfoot`.
void take_side(std::string& word, std::string& side) {
  for (const std::string_view mark : {"left", "right", "l", "r"}) {
    if (word.starts_with(mark) &&
        is_any(word.substr(mark.size()), {"", "hand", "wrist", "foot", "ankle"})) {
      side = mark[0] == 'l' ? "left" : "right";
      word.erase(0, mark.size());
      return;
    }
  }
}

/// Biped numbers its fingers from the thumb: `Finger0`, `Finger01`, `Finger02`, `Finger1`.
void name_biped_finger(std::string_view name, std::vector<std::string>& words) {
  constexpr std::array fingers{"thumb", "index", "middle", "ring", "little"};
  constexpr std::string_view stem = "Finger";
  const std::size_t at = name.find(stem);
  if (name.find("Bip") < at && at != name.npos && at + stem.size() < name.size()) {
    if (const auto number = static_cast<std::size_t>(name[at + stem.size()] - '0');
        number < fingers.size()) {
      words.insert(words.begin(), fingers[number]);
    }
  }
}

}  // namespace

NameParts::NameParts(std::string_view name) {
  for (const std::string& word : split_bone_name(name)) {
    add_translated(word, words);
  }
  for (std::string& word : words) {
    take_side(word, side);
  }
  std::erase_if(words, [](const std::string& word) {
    return is_any(word, {"", "jnt", "joint", "bone", "bn", "bind", "def", "org", "jx"});
  });
  name_biped_finger(name, words);
}

bool NameParts::ends_in(WordList choices) const {
  return (!words.empty() && is_any(words.back(), choices)) ||
         (words.size() > 1 && is_any(words[words.size() - 2] + words.back(), choices));
}

bool NameParts::holds(WordList parts) const {
  return std::ranges::any_of(words, [&](const std::string& word) {
    return std::ranges::any_of(parts, [&](auto part) { return word.find(part) != word.npos; });
  });
}

bool NameParts::is_helper() const {
  // MMD's 肩P lifts a shoulder, and its 肩C undoes that for the arm.
  return holds({"twist", "roll"}) || ends_in({"shoulderp", "shoulderc"}) ||
         std::ranges::any_of(words, [](const std::string& word) {
           return is_any(word, {"ik", "pole", "target", "ctrl", "control", "mch", "end", "nub",
                                "share", "helper", "dummy", "cancel"});
         });
}

}  // namespace flounce
