#include "assets/byte_reader.hpp"

#include <fmt/core.h>

#include <cstdint>

#include "base/math.hpp"
#include "io/source_file.hpp"

namespace flounce {

std::string_view ByteReader::take(std::size_t size) {
  if (size > bytes_.size() - offset_) {
    fail("the file ends too soon; it may be cut short");
  }
  offset_ += size;
  return bytes_.substr(offset_ - size, size);
}

glm::quat ByteReader::rotation() {
  const auto parts = read<glm::vec4>();
  return glm::normalize(glm::quat(parts.w, parts.x, parts.y, parts.z));
}

std::size_t ByteReader::checked(std::int32_t claimed, std::string_view things,
                                std::size_t least_bytes_each) const {
  const std::size_t left = bytes_.size() - offset_;
  if (claimed < 0 || static_cast<std::size_t>(claimed) > left / least_bytes_each) {
    fail(fmt::format("it claims {} {}, with {} bytes left; the file is cut short or damaged",
                     claimed, things, left));
  }
  return claimed;
}

std::string ByteReader::place() const {
  return fmt::format("{}, at byte {}", in_entry_ ? indexed(list_, entry_) : std::string(list_),
                     offset_);
}

void ByteReader::fail(const std::string& cause) const {
  throw BadFile(fmt::format("{}: {}", place(), cause));
}

}  // namespace flounce
