// An FBX lists its nodes as `Model` objects, and joins them in `C` records: a kind, a child's id
// and its parent's. The file itself has the id 0.
#include <algorithm>
#include <charconv>
#include <cstdint>
#include <unordered_map>

#include "assets/byte_reader.hpp"
#include "assets/hierarchy.hpp"
#include "io/source_file.hpp"

namespace flounce {
namespace {

class FbxRecords {
 public:
  void add_model(std::uint64_t id) { nodes_.try_emplace(id, nodes_.size()); }

  void connect(std::string_view kind, std::uint64_t child, std::uint64_t parent) {
    if (kind != "OP" && kind != "PP") {  // Those join properties.
      connections_.emplace_back(child, parent);
    }
  }

  [[nodiscard]] NodeLinks links() const {
    NodeLinks links(nodes_.size());
    for (const auto& [child, parent] : connections_) {
      if (child != 0 && nodes_.contains(child) && nodes_.contains(parent)) {
        links[nodes_.at(parent)].push_back(nodes_.at(child));
      }
    }
    return links;
  }

 private:
  std::unordered_map<std::uint64_t, std::size_t> nodes_{{0, 0}};
  std::vector<std::pair<std::uint64_t, std::uint64_t>> connections_;
};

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

std::uint64_t take_id(std::string_view& text) {
  const std::string_view token = take_token(text);
  std::uint64_t id = 0;
  std::from_chars(token.data(), token.data() + token.size(), id);
  return id;
}

void read_text_fbx(std::string_view text, FbxRecords& records) {
  std::size_t depth = 0;
  std::string_view key;
  for (std::string_view token; !(token = take_token(text)).empty(); key = token) {
    std::string_view values = text;  // A copy, so that no brace goes uncounted.
    if (token == "{") {
      check_nesting(++depth);
    } else if (token == "}" && depth > 0) {
      --depth;
    } else if (token == ":" && key == "Model") {
      records.add_model(take_id(values));
    } else if (token == ":" && key == "C") {
      const std::string_view kind = take_token(values);
      const std::uint64_t child = take_id(values);
      records.connect(kind.substr(kind.empty() ? 0 : 1, 2), child, take_id(values));
    }
  }
}

/// Each value follows a letter for its type.
void read_fbx_values(std::string_view name, ByteReader values, FbxRecords& records) {
  const auto id = [&] {
    values.take(1);
    return values.read<std::uint64_t>();
  };
  if (name == "Model" && values.peek().starts_with('L')) {
    records.add_model(id());
  } else if (name == "C" && values.peek().starts_with('S')) {
    values.take(1);
    const std::string_view kind = values.take(values.count("letters", 1));
    const std::uint64_t child = id();
    records.connect(kind, child, id());
  }
}

/// A record's own records come straight after its values, and an empty one closes each list.
void read_binary_fbx(std::string_view bytes, FbxRecords& records) {
  ByteReader reader(bytes);
  reader.take(23);
  const bool is_wide = reader.read<std::uint32_t>() >= 7500;
  const auto number = [&]() -> std::uint64_t {
    return is_wide ? reader.read<std::uint64_t>() : reader.read<std::uint32_t>();
  };
  std::vector<std::uint64_t> open_until;
  while (!reader.at_end()) {
    while (!open_until.empty() && open_until.back() <= bytes.size() - reader.peek().size()) {
      open_until.pop_back();
    }
    const std::uint64_t end = number();
    if (end == 0 && open_until.empty()) {
      return;
    }
    number();  // How many values it has.
    const std::uint64_t size = number();
    const std::string_view name = reader.take(reader.read<std::uint8_t>());
    read_fbx_values(name, ByteReader(reader.take(size)), records);
    open_until.push_back(end);
    check_nesting(open_until.size());
  }
}

}  // namespace

NodeLinks fbx_links(std::string_view bytes) {
  FbxRecords records;
  if (bytes.starts_with("Kaydara FBX Binary")) {
    read_binary_fbx(bytes, records);
  } else {
    read_text_fbx(bytes, records);
  }
  return records.links();
}

}  // namespace flounce
