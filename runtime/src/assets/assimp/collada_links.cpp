// A Collada `node` holds others within it, and those that its `instance_node`s name.
#include <algorithm>
#include <unordered_map>

#include "assets/hierarchy.hpp"

namespace flounce {
namespace {

std::string_view attribute_of(std::string_view tag, std::string_view name) {
  constexpr std::string_view blanks = " \t\r\n";
  for (std::size_t open = 0; (open = tag.find_first_of("\"'")) != std::string_view::npos;) {
    const std::size_t close = std::min(tag.find(tag[open], open + 1), tag.size() - 1);
    std::string_view key = tag.substr(0, open);
    key = key.substr(0, key.find_last_not_of(" \t\r\n=") + 1);
    if (key.substr(key.find_last_of(blanks) + 1) == name) {
      return tag.substr(open + 1, close - open - 1);
    }
    tag.remove_prefix(close + 1);
  }
  return {};
}

class ColladaNodes {
 public:
  /// `tag` is what lies between the angle brackets.
  void read(std::string_view tag) {
    if (tag.starts_with('/')) {
      open_.resize(std::max<std::size_t>(open_.size() - 1, 1));
      return;
    }
    const std::string_view element = tag.substr(0, tag.find_first_of(" \t\r\n/"));
    std::size_t holder = open_.back();
    if (element == "library_nodes") {
      holder = library;
    } else if (element == "node") {
      holder = add_node(tag, holder);
    } else if (const std::string_view url =
                   element == "instance_node" ? attribute_of(tag, "url") : "";
               url.starts_with('#')) {
      instances_.emplace_back(holder, url.substr(1));
    }
    if (!tag.ends_with('/')) {
      check_nesting(open_.size());
      open_.push_back(holder);
    }
  }

  NodeLinks finish() {
    for (const auto& [holder, target] : instances_) {
      if (const auto& known = by_id_.contains(target) ? by_id_ : by_name_; known.contains(target)) {
        links_[holder].push_back(known.at(target));
      }
    }
    return std::move(links_);
  }

 private:
  static constexpr std::size_t library = 1;  ///< Holds the nodes that count only where named.

  std::size_t add_node(std::string_view tag, std::size_t holder) {
    const std::size_t node = links_.size();
    links_.emplace_back();
    links_[holder].push_back(node);
    // Assimp looks in the library first.
    if (const auto [entry, is_new] = by_id_.try_emplace(attribute_of(tag, "id"), node);
        !is_new && holder == library) {
      entry->second = node;
    }
    by_name_.try_emplace(attribute_of(tag, "name"), node);
    return node;
  }

  NodeLinks links_ = NodeLinks(2);
  std::vector<std::size_t> open_{0};  ///< For each open element, the nearest node at or above it.
  std::unordered_map<std::string_view, std::size_t> by_id_;
  std::unordered_map<std::string_view, std::size_t> by_name_;
  std::vector<std::pair<std::size_t, std::string_view>> instances_;
};

}  // namespace

NodeLinks collada_links(std::string_view text) {
  ColladaNodes nodes;
  for (std::size_t start = text.find('<'); start != std::string_view::npos;) {
    const std::string_view rest = text.substr(start);
    const bool is_comment = rest.starts_with("<!--");
    const std::size_t end = rest.find(is_comment ? "-->" : (rest.starts_with("<![") ? "]]>" : ">"));
    if (end == std::string_view::npos) {
      break;  // The parser reports it.
    }
    if (rest[1] != '!' && rest[1] != '?') {
      nodes.read(rest.substr(1, end - 1));
    }
    start = text.find('<', start + end);
  }
  return nodes.finish();
}

}  // namespace flounce
