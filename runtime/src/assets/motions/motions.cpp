#include "assets/motions/motions.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "fields/field_check.hpp"
#include "io/source_file.hpp"

namespace flounce {
namespace {

constexpr std::string_view builtin_prefix = "builtin:";

struct Builtin {
  const char* name;
  motions::Loop (*make)();
};

constexpr std::array<Builtin, 10> builtins{{{"idle", motions::idle},
                                            {"walk", motions::walk},
                                            {"run", motions::run},
                                            {"jump", motions::jump},
                                            {"kick", motions::kick},
                                            {"spin", motions::spin},
                                            {"bow", motions::bow},
                                            {"sit", motions::sit},
                                            {"headShake", motions::head_shake},
                                            {"dance", motions::dance}}};

}  // namespace

std::vector<std::string> builtin_clip_names() {
  std::vector<std::string> names(builtins.size(), std::string(builtin_prefix));
  for (std::size_t index = 0; index < names.size(); ++index) {
    names[index] += builtins[index].name;
  }
  return names;
}

bool is_builtin_clip(const std::string& name) { return name.starts_with(builtin_prefix); }

SourceModel motions::builtin_motion(const std::string& name) {
  const std::vector<std::string> names = builtin_clip_names();
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) {
    const std::string hint = did_you_mean(name, names);
    throw BadFile("there is no such motion" + (hint.empty() ? "; try " + one_of(names) : hint));
  }
  return perform(builtins[found - names.begin()].make(), name);
}

}  // namespace flounce
