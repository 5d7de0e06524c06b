#include "mutators.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

#include "fields/field_check.hpp"
#include "glb_parts.hpp"
#include "io/json.hpp"
#include "rig/rig_fields.hpp"
#include "stage/scene_fields.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

namespace flounce::fuzz {
namespace {

template <typename List>
auto& any_of(List& list, Random& random) {
  return list[below(list.size(), random)];
}

std::string mutate_bytes(std::string input) {
  const std::size_t size = input.size();
  input.resize(size + 64);
  input.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(input.data()), size, input.size()));
  return input;
}

double awkward_number(Random& random) {
  static constexpr std::array numbers{
      0.0,   0.5,   -1.0,  255.0, 5120.0, 5121.0, 5122.0, 5123.0, 5125.0, 5126.0, 65535.0, 65536.0,
      1e-45, 1e-38, 1e-20, 1e-6,  1e4,    1e9,    0x1p31, 0x1p32, 0x1p63, 1e19,   3e38,    1e300};
  if (one_in(2, random)) {
    return static_cast<double>(below(20, random));
  }
  return any_of(numbers, random) * (one_in(6, random) ? -1.0 : 1.0);
}

/// Without spaces, which would only be more to parse.
void append_compact(const Json& value, std::string& text) {
  const bool is_object = value.type == Json::Type::object;
  if (!is_object && value.type != Json::Type::array) {
    text += format_json(value);
    return;
  }
  text += is_object ? '{' : '[';
  for (const Json& item : value.items) {
    text += &item == value.items.data() ? "" : ",";
    text += is_object ? quote_json(item.key) + ':' : "";
    append_compact(item, text);
  }
  text += is_object ? '}' : ']';
}

class TreeMutator {
 public:
  TreeMutator(Json& root, Random& random) : random_(random) { collect(root); }

  void change_any() {
    Json& value = *any_of(values_, random_);
    std::vector<Json>& items = value.items;
    if (one_in(8, random_)) {
      replace(value, one_in(2, random_) ? twin_of(value) : *any_of(values_, random_));
    } else if (!items.empty() && one_in(2, random_)) {
      items.erase(items.begin() + std::ssize(items) - 1 - static_cast<long>(place_in(items)));
    } else if (value.type == Json::Type::array && !items.empty()) {
      const Json item = items[place_in(items)];
      items.insert(items.end(), one_in(8, random_) ? below(20, random_) : 1, item);
    } else if (value.type == Json::Type::object) {
      borrow_member(value);
    } else if (value.type == Json::Type::number) {
      replace(value, Json::number(one_in(4, random_) ? value.as_number() + awkward_number(random_)
                                                     : awkward_number(random_)));
    } else if (value.type == Json::Type::string && one_in(2, random_)) {
      value.text = mutate_bytes(value.text);
    } else {
      replace(value, twin_of(value));
    }
  }

  /// Walks down the tables, making objects on the way, and sets the field that it ends at.
  void set_field(const FieldTable& table, Json& object) {
    if (!table.words.empty() && one_in(3, random_)) {
      replace(object, Json::string(any_of(table.words, random_)));
      return;
    }
    if (object.type != Json::Type::object) {
      replace(object, Json::object());
    }
    const FieldRow* row = &any_of(table.rows, random_);
    // Most fields lie deeper, and in parts that are there already.
    for (int tries = 0; tries < 2 && !(row->table && object.find(row->info.key)); ++tries) {
      row = &any_of(table.rows, random_);
    }
    Json& member = member_of(object, row->info.key);
    if (!row->table) {
      replace(member, value_for(row->info));
    } else if (row->info.kind != FieldKind::list) {
      set_field(*row->table, member);
    } else {
      if (member.items.empty()) {
        replace(member, Json::array({Json::object()}));
      }
      set_field(*row->table, any_of(member.items, random_));
    }
  }

 private:
  void collect(Json& value) {
    values_.push_back(&value);
    if (value.type == Json::Type::string) {
      names_.push_back(value.text);
    }
    for (Json& item : value.items) {
      collect(item);
    }
  }

  std::size_t place_in(const std::vector<Json>& items) { return below(items.size(), random_); }

  static void replace(Json& value, Json other) {
    other.key = value.key;
    value = std::move(other);
  }

  static Json& member_of(Json& object, const std::string& key) {
    const auto found = std::ranges::find(object.items, key, &Json::key);
    return found != object.items.end() ? *found : object.add(key, {}).items.back();
  }

  /// A value that `fits`, if one is soon found.
  template <typename Fits>
  Json search(const Fits& fits) {
    for (int tries = 0; tries < 200; ++tries) {
      if (const Json& value = *any_of(values_, random_); fits(value)) {
        return value;
      }
    }
    return Json::boolean(one_in(2, random_));
  }

  Json twin_of(const Json& value) {
    return search([&](const Json& other) { return &other != &value && other.key == value.key; });
  }

  /// From an object that is alike, for it shares a key.
  void borrow_member(Json& object) {
    const Json other = search([&](const Json& each) {
      return object.items.empty() || each.find(any_of(object.items, random_).key) != nullptr;
    });
    if (other.type == Json::Type::object && !other.items.empty()) {
      const Json& member = any_of(other.items, random_);
      replace(member_of(object, member.key), member);
    }
  }

  Json number_for(const FieldInfo& info) {
    const auto [least, most, excludes_least] = info.range;
    const double power = std::pow(10.0, static_cast<double>(below(7, random_)) - 4.0);
    const std::array choices{least, most, 1e-38, 1e-20, power, -power, awkward_number(random_)};
    const double number = std::clamp(any_of(choices, random_), least, most);
    const bool is_whole =
        info.whole || info.kind == FieldKind::integer || info.kind == FieldKind::count_or_points;
    return Json::number(is_whole ? std::ceil(number) : number);
  }

  template <typename Make>
  Json list_of(std::size_t count, const Make& make) {
    std::vector<Json> items(count);
    std::ranges::generate(items, make);
    return Json::array(std::move(items));
  }

  Json value_for(const FieldInfo& info) {
    const std::size_t some = 1 + below(5, random_);
    const auto number = [&] { return number_for(info); };
    const auto point = [&] { return list_of(3, number); };
    const auto name = [&] { return Json::string(any_of(names_, random_)); };
    if (info.may_vary && one_in(4, random_)) {
      return Json::object().add("along", list_of(some, number));
    }
    switch (info.kind) {
      case FieldKind::boolean:
        return Json::boolean(one_in(2, random_));
      case FieldKind::choice:
        return Json::string(any_of(info.choices, random_));
      case FieldKind::text:
        return name();
      case FieldKind::names:
        return list_of(some - 1, name);
      case FieldKind::name_lists:
        return list_of(1 + some / 4, [&] { return list_of(some, name); });
      case FieldKind::rotation:
        return list_of(3 + some % 2, number);
      case FieldKind::numbers:
      case FieldKind::profile:
        return list_of(some, number);
      case FieldKind::points:
        return list_of(some + 2, point);
      case FieldKind::count_or_points:
        return one_in(2, random_) ? number() : list_of(some, point);
      case FieldKind::named_numbers:
      case FieldKind::named_axes:
        return Json::object().add(name().text, number());
      default:
        return arity(info.kind) > 1 ? list_of(arity(info.kind), number) : number();
    }
  }

  Random& random_;
  std::vector<Json*> values_;  ///< Valid until the first change.
  Names names_{""};
};

std::string mutate_json(std::string input, Random& random, const FieldTable* table = nullptr) {
  Result<Json> root = parse_json(input);
  if (!root || one_in(8, random)) {
    return mutate_bytes(std::move(input));
  }
  if (TreeMutator mutator(*root, random); table != nullptr && !one_in(3, random)) {
    mutator.set_field(*table, *root);
  } else {
    mutator.change_any();
  }
  std::string text;
  append_compact(*root, text);
  return text;
}

}  // namespace

std::uint32_t awkward_word(Random& random) {
  using Float = std::numeric_limits<float>;
  static constexpr std::array floats{Float::quiet_NaN(),
                                     Float::infinity(),
                                     Float::max(),
                                     Float::min(),
                                     1e-20F,
                                     0.5F,
                                     1.0F,
                                     1e3F,
                                     1e9F,
                                     1e18F};
  static constexpr std::array words{0xFFFFFFFFU, 0x7FFFFFFFU, 0x80000000U, 0xFFFFU, 0x10000U, 0U};
  if (one_in(3, random)) {
    return one_in(2, random) ? any_of(words, random)
                             : static_cast<std::uint32_t>(below(40, random));
  }
  return std::bit_cast<std::uint32_t>(any_of(floats, random) * (one_in(3, random) ? -1.0F : 1.0F));
}

std::string mutate_binary(std::string input, Random& random) {
  const std::uint32_t word = awkward_word(random);
  if (input.size() <= sizeof word || one_in(2, random)) {
    return mutate_bytes(std::move(input));
  }
  std::memcpy(&input[below(input.size() - sizeof word, random)], &word, sizeof word);
  return input;
}

std::string mutate_json_lines(std::string input, Random& random) {
  if (input.empty() || one_in(8, random)) {
    return mutate_bytes(std::move(input));
  }
  const std::size_t start = input.rfind('\n', below(input.size(), random)) + 1;
  const std::size_t size = input.find('\n', start) - start;
  return input.replace(start, size, mutate_json(input.substr(start, size), random));
}

std::string mutate_gltf(std::string input, Random& random) {
  std::optional<GlbParts> parts = GlbParts::split(input);
  if (!parts || one_in(16, random)) {
    return mutate_json(std::move(input), random);
  }
  if (one_in(4, random)) {
    parts->binary = mutate_binary(parts->binary, random);
  } else {
    parts->json = mutate_json(parts->json, random);
  }
  return parts->joined();
}

std::string mutate_rig(std::string input, Random& random) {
  return mutate_json(std::move(input), random, &rig_table());
}

std::string mutate_scene(std::string input, Random& random) {
  return mutate_json(std::move(input), random, &scene_table());
}

}  // namespace flounce::fuzz
