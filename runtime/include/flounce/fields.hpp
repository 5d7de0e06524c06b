#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "flounce/rig.hpp"

// The fields of a rig or a scene as data, for programs that edit them without knowing each field.
// Numbers are in the unit that their FieldInfo gives. All but FieldView are plain values, which any
// threads may read while none writes.
namespace flounce {

using Numbers = std::vector<double>;
using Names = std::vector<std::string>;

/// Values spread evenly along a body chain, each of as many numbers as its field holds.
struct Along {
  std::vector<Numbers> values;

  bool operator==(const Along&) const = default;
};

/// Any field's value. std::monostate is an optional field that is not set.
using FieldValue =
    std::variant<std::monostate, bool, double, std::string, Numbers, Names, std::vector<Numbers>,
                 std::vector<Names>, std::map<std::string, Numbers>, Along>;

/// What a field holds, and so which alternative of FieldValue carries it.
enum class FieldKind : std::uint8_t {
  boolean,
  integer,          ///< A double that is whole.
  number,           ///< A double.
  text,             ///< A string.
  choice,           ///< A string among FieldInfo::choices.
  vector,           ///< Three Numbers.
  axes,             ///< Three Numbers; a double sets them all.
  pair,             ///< Two Numbers; a double sets both.
  rotation,         ///< Three Numbers in degrees, or a quaternion's x, y, z and w.
  numbers,          ///< One or more Numbers.
  profile,          ///< One or more Numbers along a strand; a double sets one.
  names,            ///< Names.
  name_lists,       ///< A vector of Names.
  points,           ///< A vector of three Numbers each.
  count_or_points,  ///< As integer, or as points.
  named_numbers,    ///< A map to one number each.
  named_axes,       ///< A map to one or three numbers each.
  json,             ///< A string of JSON text, or an empty one.
  object,           ///< More fields. The value is a bool: whether an optional object is there.
  list,             ///< Objects. The value is a double: how many there are.
};

/// What a field's text names, so that an editor can offer a picker.
enum class Referent : std::uint8_t { nothing, file, bone, body, group, collider, mesh, material };

/// Bounds on each number of a field.
struct Range {
  double min = 0.0;
  double max = 0.0;
  bool excludes_min = false;
};

struct FieldInfo {
  std::string key;  ///< As in JSON.
  FieldKind kind = FieldKind::number;
  std::string help;
  std::string unit;  ///< Empty for none.
  Range range;
  Names choices;
  Referent referent = Referent::nothing;
  Names types;              ///< The values of the `type` beside it that use it; empty for all.
  std::string replaced_by;  ///< A field beside it which, once set, leaves this one unused.
  std::string when_unset;   ///< In words, what holds while an optional or empty field is not set.
  bool required = false;    ///< A file must give it.
  bool optional = false;    ///< It may be unset.
  bool whole = false;       ///< A pair of whole numbers.
  bool may_vary = false;    ///< It may hold an Along.
};

/// One field of a value as it stands.
struct Field {
  std::string path;                 ///< From the viewed value, such as `pins[0].bone`.
  const FieldInfo* info = nullptr;  ///< Lasts as long as the program.
  FieldValue value;
  FieldValue default_value;
  bool in_use = true;  ///< False where the type, or another field, leaves it without effect.
};

struct FieldTable;
struct Scene;

/// Lists, reads and changes the fields of a value, which must outlive the view. It is as safe on
/// threads as the value itself.
class FieldView {
 public:
  explicit FieldView(Settings& settings);
  explicit FieldView(Shape& shape);
  explicit FieldView(Body& body);
  explicit FieldView(Constraint& constraint);
  explicit FieldView(BodyChain& chain);
  explicit FieldView(Strand& strand);
  explicit FieldView(Tissue& tissue);
  explicit FieldView(Cloth& cloth);
  /// Needs the library flounce::stage.
  explicit FieldView(Scene& scene);

  /// A view of an object inside this one, such as `characters[0].motion`, if it is there.
  [[nodiscard]] std::optional<FieldView> at(std::string_view path) const;

  /// Every field in the order of a saved file, each object or list before the fields inside it.
  /// Those of an optional object that is not there are left out.
  [[nodiscard]] std::vector<Field> list() const;

  /// Nothing for a path that list() does not give.
  [[nodiscard]] std::optional<FieldValue> get(std::string_view path) const;

  /// Sets a field that list() gives. An unknown path, or a value of the wrong kind or out of
  /// range, is an error and changes nothing. Rules between fields are left to validate.
  Diagnostics set(std::string_view path, const FieldValue& value);

  /// Removes an entry of a list, such as `pins[2]`. False if there is none such.
  bool erase(std::string_view path);

 private:
  FieldView(const FieldTable& table, void* owner) : table_(&table), owner_(owner) {}

  const FieldTable* table_;
  void* owner_;
};

}  // namespace flounce
