#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "fields/field_check.hpp"
#include "rig/chain_fields.hpp"
#include "rig/rig_fields.hpp"

namespace flounce {
namespace {

/// Finds a template, or a part of one, in a chain.
using Reach = std::function<void*(void* chain)>;

Along to_along(const AlongChain& along, FieldKind kind) {
  Along result;
  for (const glm::vec3& value : along.values) {
    result.values.push_back(Codec<glm::vec3>::encode(value));
    result.values.back().resize(arity(kind));
  }
  return result;
}

void store_along(BodyChain& chain, const std::string& path, const Along& along) {
  const auto place = std::ranges::lower_bound(chain.along, path, {}, &AlongChain::field);
  chain.along.insert(place, {path, Codec<Points>::decode(along.values)});
}

/// Lets a number of the chain be an Along, which BodyChain::along keeps under `path`.
FieldRow varying(FieldRow row, const std::string& path) {
  row.info.may_vary = true;
  row.get = [get = row.get, path, kind = row.info.kind](const void* owner) {
    const std::vector<AlongChain>& all = static_cast<const BodyChain*>(owner)->along;
    const auto along = std::ranges::find(all, path, &AlongChain::field);
    return along != all.end() ? FieldValue(to_along(*along, kind)) : get(owner);
  };
  row.set = [set = row.set, path](void* owner, const FieldValue& value) {
    BodyChain& chain = *static_cast<BodyChain*>(owner);
    std::erase_if(chain.along, [&](const AlongChain& along) { return along.field == path; });
    if (const auto* along = std::get_if<Along>(&value)) {
      store_along(chain, path, *along);
    } else {
      set(owner, value);
    }
  };
  return row;
}

/// The rows of `source` but for `unused`, made to describe the template that `reach` finds.
FieldTable template_table(const FieldTable& source, const char* title, const Reach& reach,
                          const std::string& path, const Names& unused) {
  FieldTable table = table_of<BodyChain>(title, {});
  for (const FieldRow& original : source.rows) {
    if (std::ranges::count(unused, original.info.key) > 0) {
      continue;
    }
    const std::string row_path = join_path(path, original.info.key);
    FieldRow row;
    if (original.table) {
      const Reach deeper = [reach, item = original.item](void* chain) {
        return item(reach(chain), 0);
      };
      const FieldTable& inner = *original.table;
      row = section("", template_table(inner, inner.title.c_str(), deeper, row_path, {}), "");
    } else {
      row.get = [reach, get = original.get](const void* chain) {
        return get(reach(const_cast<void*>(chain)));  // `reach` only works out an address.
      };
      row.set = [reach, set = original.set](void* chain, const FieldValue& value) {
        set(reach(chain), value);
      };
    }
    row.info = original.info;
    table.rows.push_back(arity(row.info.kind) > 0 ? varying(row, row_path) : row);
  }
  return table;
}

FieldTable body_template() {
  FieldTable table =
      template_table(body_table(), "Body template",
                     [](void* chain) { return &static_cast<BodyChain*>(chain)->body; }, "body",
                     {"name", "bone", "offset", "shape", "allowOverlap"});
  table.rows.insert(
      table.rows.begin(),
      varying(
          field("radius", &BodyChain::radius, "Of each capsule.").unit("m").positive(max_length),
          "body.radius"));
  return table;
}

FieldTable constraint_template() {
  return template_table(constraint_table(), "Constraint template",
                        [](void* chain) { return &static_cast<BodyChain*>(chain)->constraint; },
                        "constraint", {"name", "a", "b", "pivot", "frameA", "frameB"});
}

/// The row of a number that may vary, or null. Every row of a chain has the chain as its owner.
const FieldRow* find_varying(const FieldTable& table, std::string_view path) {
  const std::size_t dot = path.find('.');
  const FieldRow* row = table.find(path.substr(0, dot));
  if (row != nullptr && dot != std::string_view::npos) {
    return row->table ? find_varying(*row->table, path.substr(dot + 1)) : nullptr;
  }
  return row != nullptr && row->info.may_vary ? row : nullptr;
}

/// Warns of a spring whose axis is locked all the way along.
void check_chain_springs(const BodyChain& chain, Diagnostics& diagnostics) {
  Constraint widest = chain.constraint;
  if (!chain.along.empty()) {
    constexpr int samples = 16;
    widest = sample_along(chain, 0.0F).constraint;
    for (int i = 1; i <= samples; ++i) {
      const Constraint here = sample_along(chain, static_cast<float>(i) / samples).constraint;
      for (const auto axes : {&Constraint::linear, &Constraint::angular}) {
        (widest.*axes).stiffness = glm::max((widest.*axes).stiffness, (here.*axes).stiffness);
        (widest.*axes).upper += glm::abs((here.*axes).upper - (here.*axes).lower);
      }
    }
  }
  Diagnostics found;
  check_springs(widest, found);
  append_under("constraint", found, diagnostics);
}

void check_chain(const BodyChain& chain, Diagnostics& diagnostics) {
  check_selectors(chain, "a body chain", diagnostics);
  for (const AlongChain& along : chain.along) {
    if (find_varying(body_chain_table(), along.field) == nullptr) {
      diagnostics.error(along.field, "is not a number that can vary along a chain");
    }
  }
  check_chain_springs(chain, diagnostics);
}

glm::vec3 interpolate(const std::vector<glm::vec3>& values, float fraction) {
  glm::vec3 value{};
  for (int axis = 0; axis < 3; ++axis) {
    value[axis] = sample_evenly(values.size(), fraction, [&](auto i) { return values[i][axis]; });
  }
  return value;
}

std::vector<FieldRow> body_chain_rows() {
  std::vector<FieldRow> rows =
      selector_rows<BodyChain>("Its bodies and constraints are named after it.");
  rows.push_back(section("body", body_template(), "The capsule that each bone gets."));
  rows.push_back(section("constraint", constraint_template(),
                         "What joins each capsule to the one above, at its bone's origin."));
  return rows;
}

}  // namespace

const FieldTable& body_chain_table() {
  static const FieldTable table =
      table_of<BodyChain>("Body chain", body_chain_rows(), check_chain, selectors_schema);
  return table;
}

BodyChain sample_along(const BodyChain& chain, float fraction) {
  BodyChain sample = chain;
  sample.along.clear();
  for (const AlongChain& along : chain.along) {
    const FieldRow* row = find_varying(body_chain_table(), along.field);
    if (row != nullptr && !along.values.empty()) {
      const Numbers numbers = Codec<glm::vec3>::encode(interpolate(along.values, fraction));
      row->set(&sample, row->info.kind == FieldKind::number ? FieldValue(numbers[0]) : numbers);
    }
  }
  return sample;
}

}  // namespace flounce
