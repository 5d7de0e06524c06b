// A Collada `node` holds others within it, and those that its `instance_node`s name.
#include <pugixml.hpp>
#include <unordered_map>

#include "assets/assimp/hierarchy.hpp"

namespace flounce {
namespace {

class ColladaNodes : public pugi::xml_tree_walker {
 public:
  bool for_each(pugi::xml_node& element) override {
    if (element.type() != pugi::node_element) {
      return true;
    }
    open_.resize(depth() + 1);
    check_nesting(open_.size());
    const std::string_view name = element.name();
    std::size_t holder = open_.back();
    if (name == "library_nodes") {
      holder = library;
    } else if (name == "node") {
      holder = add_node(element, holder);
    } else if (const std::string_view url = element.attribute("url").value();
               name == "instance_node" && url.starts_with('#')) {
      instances_.emplace_back(holder, url.substr(1));
    }
    open_.push_back(holder);
    return true;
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

  std::size_t add_node(const pugi::xml_node& element, std::size_t holder) {
    const std::size_t node = links_.size();
    links_.emplace_back();
    links_[holder].push_back(node);
    // Assimp looks in the library first.
    if (const auto [entry, is_new] = by_id_.try_emplace(element.attribute("id").value(), node);
        !is_new && holder == library) {
      entry->second = node;
    }
    by_name_.try_emplace(element.attribute("name").value(), node);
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
  pugi::xml_document document;
  // Of bad XML this keeps what came before the fault, which Assimp then reports.
  document.load_buffer(text.data(), text.size());
  ColladaNodes nodes;
  document.traverse(nodes);
  return nodes.finish();
}

}  // namespace flounce
