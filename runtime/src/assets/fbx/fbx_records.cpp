#include "assets/fbx/fbx_records.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "assets/byte_reader.hpp"
#include "assets/source_model.hpp"
#include "io/source_file.hpp"

namespace flounce {
namespace {

void check_depth(std::size_t depth) {
  constexpr std::size_t deepest = 64;
  if (depth > deepest) {
    throw BadFile(fmt::format("the file nests deeper than {} levels", deepest));
  }
}

/// Removes the next word, quoted text, colon or brace and gives it; empty at the end.
std::string_view take_token(std::string_view& text) {
  const auto is_gap = [](char letter) {
    return letter == ',' || static_cast<unsigned char>(letter) <= ' ';
  };
  while (!text.empty() && (is_gap(text[0]) || text[0] == ';')) {
    text.remove_prefix(text[0] == ';' ? std::min(text.find('\n'), text.size()) : 1);
  }
  const auto ends_word = [&](char letter) {
    return is_gap(letter) || letter == ';' || letter == ':' || letter == '{' || letter == '}' ||
           letter == '"';
  };
  const std::size_t size =
      text.starts_with('"')
          ? std::min(text.find('"', 1), text.size()) + 1
          : std::max<std::size_t>(std::ranges::find_if(text, ends_word) - text.begin(), 1);
  const std::string_view token = text.substr(0, size);
  text.remove_prefix(token.size());
  return token;
}

FbxValue to_value(std::string_view token) {
  if (token.starts_with('"')) {
    return {token.substr(1, token.size() - 2)};
  }
  FbxValue value{token, parse_number(token).value_or(NAN)};
  std::from_chars(token.data(), token.data() + token.size(), value.whole);
  return value;
}

/// A record is `Name: values { records }`, and an array `Name: *3 { a: 1,2,3 }`.
FbxRecord read_text_records(std::string_view text) {
  FbxRecord root;
  std::vector<FbxRecord*> open{&root};
  for (std::string_view rest = text, token; !(token = take_token(rest)).empty();) {
    std::vector<FbxRecord>& records = open.back()->records;
    if (rest.starts_with(':')) {
      rest.remove_prefix(1);
      records.push_back({token});
    } else if (token == "}" && open.size() > 1) {
      open.pop_back();
    } else if (records.empty() || token == "}") {
      const auto line = std::ranges::count(text.substr(0, text.size() - rest.size()), '\n') + 1;
      throw BadFile("this is not FBX: a name and a colon should come here", static_cast<int>(line));
    } else if (token == "{") {
      open.push_back(&records.back());
      check_depth(open.size());
    } else if (records.back().name == "a") {
      open.back()->numbers.push_back(parse_number(token).value_or(NAN));
    } else {
      records.back().values.push_back(to_value(token));
    }
  }
  if (open.size() > 1) {
    throw BadFile("the file is cut short, within " + in_quotes(valid_utf8(open[1]->name)));
  }
  return root;
}

class BinaryRecords {
 public:
  explicit BinaryRecords(std::string_view bytes)
      : reader_(bytes, "records"),
        size_(bytes.size()),
        numbers_left_(most_vectors + 8 * bytes.size()) {
    reader_.take(22);
    if (reader_.read<std::uint8_t>() != 0) {
      throw BadFile("this FBX is big-endian, which is not read; export it again");
    }
    is_wide_ = reader_.read<std::uint32_t>() >= 7500;
  }

  /// A record says where it ends. Its own records come after its values, and an empty one last.
  FbxRecord read() {
    FbxRecord root;
    std::vector<std::pair<FbxRecord*, std::uint64_t>> open{{&root, size_}};
    while (!reader_.at_end()) {
      while (open.back().second <= size_ - reader_.peek().size()) {
        open.pop_back();
      }
      const std::uint64_t end = offset();
      if (end == 0 && open.size() == 1) {
        break;
      }
      const std::uint64_t values = offset();
      offset();  // Their size in bytes.
      const std::string_view name = reader_.take(reader_.read<std::uint8_t>());
      if (end > size_) {
        reader_.fail("the file is cut short, within " + in_quotes(valid_utf8(name)));
      }
      if (end != 0) {
        FbxRecord& record = open.back().first->records.emplace_back(FbxRecord{name});
        for (std::uint64_t value = 0; value < values; ++value) {
          read_value(record);
        }
        open.emplace_back(&record, end);
        check_depth(open.size());
      }
    }
    return root;
  }

 private:
  std::uint64_t offset() {
    return is_wide_ ? reader_.read<std::uint64_t>() : reader_.read<std::uint32_t>();
  }

  template <typename Number>
  FbxValue scalar() {
    const auto number = reader_.read<Number>();
    return {.number = static_cast<double>(number),
            .whole = std::is_integral_v<Number> ? static_cast<std::int64_t>(number) : 0};
  }

  template <typename Number>
  std::vector<double> array() {
    constexpr std::uint64_t best_deflation = 1032;
    const std::size_t count = reader_.read<std::uint32_t>();
    const bool is_deflated = reader_.read<std::uint32_t>() != 0;
    const std::string_view stored = reader_.take(reader_.read<std::uint32_t>());
    const std::uint64_t needed = std::uint64_t{count} * sizeof(Number);
    auto size = static_cast<uLongf>(needed);  // It has 32 bits on Windows and the web.
    if (needed > stored.size() * (is_deflated ? best_deflation : 1) || needed != size ||
        count > numbers_left_) {
      reader_.fail(fmt::format("the file has no room for an array of {} numbers", count));
    }
    numbers_left_ -= count;
    std::vector<Number> numbers(count);
    auto* const bytes = reinterpret_cast<Bytef*>(numbers.data());
    const auto* const source = reinterpret_cast<const Bytef*>(stored.data());
    if (!is_deflated) {
      std::copy_n(source, size, bytes);
    } else if (count > 0 &&
               uncompress(bytes, &size, source, static_cast<uLong>(stored.size())) != Z_OK) {
      reader_.fail("a compressed array is damaged");
    }
    return {numbers.begin(), numbers.end()};
  }

  /// A letter gives its type.
  void read_value(FbxRecord& record) {
    switch (reader_.read<char>()) {
      case 'B':
      case 'C':
      case 'Z':
        record.values.push_back(scalar<std::uint8_t>());
        break;
      case 'Y':
        record.values.push_back(scalar<std::int16_t>());
        break;
      case 'I':
        record.values.push_back(scalar<std::int32_t>());
        break;
      case 'L':
        record.values.push_back(scalar<std::int64_t>());
        break;
      case 'F':
        record.values.push_back(scalar<float>());
        break;
      case 'D':
        record.values.push_back(scalar<double>());
        break;
      case 'R':
      case 'S':
        record.values.push_back({reader_.take(reader_.read<std::uint32_t>())});
        break;
      case 'b':
      case 'c':
        record.numbers = array<std::uint8_t>();
        break;
      case 'i':
        record.numbers = array<std::int32_t>();
        break;
      case 'l':
        record.numbers = array<std::int64_t>();
        break;
      case 'f':
        record.numbers = array<float>();
        break;
      case 'd':
        record.numbers = array<double>();
        break;
      default:
        reader_.fail("a value has no known type");
    }
  }

  ByteReader reader_;
  std::size_t size_;
  std::size_t numbers_left_;
  bool is_wide_ = false;
};

}  // namespace

const FbxRecord& FbxRecord::operator[](std::string_view key) const {
  static const FbxRecord none;
  const auto found = std::ranges::find(records, key, &FbxRecord::name);
  return found != records.end() ? *found : none;
}

FbxRecord read_fbx_records(std::string_view bytes) {
  return is_binary_fbx(bytes) ? BinaryRecords(bytes).read() : read_text_records(bytes);
}

}  // namespace flounce
