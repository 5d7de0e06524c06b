#include "base/archive.hpp"

namespace flounce {

void Archive::append(std::span<const std::byte> bytes) {
  written_->insert(written_->end(), bytes.begin(), bytes.end());
}

}  // namespace flounce
