#include "bake/terms.hpp"

#include <fmt/core.h>

namespace flounce {

std::string copyright_of(const Licence& licence) {
  std::string text;
  for (const std::string& author : licence.authors) {
    text += author + '\n';
  }
  for (const Licence::Term& term : licence.terms) {
    text += (term.name == "comment" ? "" : term.name + ": ") + term.value + '\n';
  }
  return text.substr(0, text.find_last_not_of('\n') + 1);
}

void warn_of_terms(const Licence& licence, const std::string& copy, Diagnostics& diagnostics) {
  if (licence.forbids_changes || licence.forbids_sharing_changes) {
    diagnostics.warning(
        "",
        fmt::format("its terms forbid {}, and {} is one; `flounce inspect` shows them",
                    licence.forbids_changes ? "making a changed copy" : "sharing a changed copy",
                    copy));
  }
}

}  // namespace flounce
