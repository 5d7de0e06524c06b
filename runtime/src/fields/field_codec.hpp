#pragma once

#include <map>
#include <optional>
#include <type_traits>

#include "base/text.hpp"
#include "flounce/fields.hpp"

namespace flounce {

[[nodiscard]] inline double widen(double number) { return number; }
[[nodiscard]] inline double widen(int number) { return number; }

/// Carries a member's type to and from a FieldValue. `decode` takes only checked values.
template <typename Member>
struct Codec;

template <typename Member, FieldKind Kind>
struct PlainCodec {
  static constexpr FieldKind kind = Kind;
  static FieldValue encode(const Member& member) { return member; }
  static Member decode(const FieldValue& value) { return std::get<Member>(value); }
};

template <>
struct Codec<bool> : PlainCodec<bool, FieldKind::boolean> {};
template <>
struct Codec<std::string> : PlainCodec<std::string, FieldKind::text> {};
template <>
struct Codec<Names> : PlainCodec<Names, FieldKind::names> {};
template <>
struct Codec<std::vector<Names>> : PlainCodec<std::vector<Names>, FieldKind::name_lists> {};

template <typename Number>
  requires std::is_arithmetic_v<Number>
struct Codec<Number> {
  static constexpr FieldKind kind =
      std::is_integral_v<Number> ? FieldKind::integer : FieldKind::number;
  static FieldValue encode(Number number) { return widen(number); }
  static Number decode(const FieldValue& value) {
    return static_cast<Number>(std::get<double>(value));
  }
};

template <glm::length_t Size, typename Real>
struct Codec<glm::vec<Size, Real>> {
  using Vector = glm::vec<Size, Real>;
  static constexpr FieldKind kind = Size == 2 ? FieldKind::pair : FieldKind::vector;

  static Numbers encode(const Vector& vector) {
    Numbers numbers(Size);
    for (glm::length_t axis = 0; axis < Size; ++axis) {
      numbers[axis] = widen(vector[axis]);
    }
    return numbers;
  }

  /// Axes past the last number repeat it.
  static Vector from_numbers(const Numbers& numbers) {
    Vector vector{};
    for (glm::length_t axis = 0; axis < Size; ++axis) {
      vector[axis] = static_cast<Real>(numbers[std::min<std::size_t>(axis, numbers.size() - 1)]);
    }
    return vector;
  }

  static Vector decode(const FieldValue& value) {
    const double* all = std::get_if<double>(&value);
    return from_numbers(all != nullptr ? Numbers{*all} : std::get<Numbers>(value));
  }
};

template <typename Member>
struct Codec<std::optional<Member>> {
  static constexpr FieldKind kind = Codec<Member>::kind;
  static FieldValue encode(const std::optional<Member>& member) {
    return member ? FieldValue(Codec<Member>::encode(*member)) : FieldValue();
  }
  static std::optional<Member> decode(const FieldValue& value) {
    if (std::holds_alternative<std::monostate>(value)) {
      return std::nullopt;
    }
    return Codec<Member>::decode(value);
  }
};

/// An enum travels as its number, which `choice` turns into a word.
template <typename Enum>
  requires std::is_enum_v<Enum>
struct Codec<Enum> {
  static constexpr FieldKind kind = FieldKind::choice;
  static FieldValue encode(Enum member) { return widen(static_cast<int>(member)); }
  static Enum decode(const FieldValue& value) {
    return static_cast<Enum>(Codec<int>::decode(value));
  }
};

using Points = std::vector<glm::vec3>;
using CountOrPoints = std::variant<int, Points>;
using NamedNumbers = std::map<std::string, float>;
using NamedAxes = std::map<std::string, glm::vec3>;

template <>
struct Codec<Rotation> {
  static constexpr FieldKind kind = FieldKind::rotation;
  static FieldValue encode(const Rotation& member);
  static Rotation decode(const FieldValue& value);
};

template <>
struct Codec<std::vector<float>> {
  static constexpr FieldKind kind = FieldKind::numbers;
  static FieldValue encode(const std::vector<float>& member);
  static std::vector<float> decode(const FieldValue& value);
};

template <>
struct Codec<Points> {
  static constexpr FieldKind kind = FieldKind::points;
  static FieldValue encode(const Points& member);
  static Points decode(const FieldValue& value);
};

template <>
struct Codec<CountOrPoints> {
  static constexpr FieldKind kind = FieldKind::count_or_points;
  static FieldValue encode(const CountOrPoints& member);
  static CountOrPoints decode(const FieldValue& value);
};

template <>
struct Codec<NamedNumbers> {
  static constexpr FieldKind kind = FieldKind::named_numbers;
  static FieldValue encode(const NamedNumbers& member);
  static NamedNumbers decode(const FieldValue& value);
};

template <>
struct Codec<NamedAxes> {
  static constexpr FieldKind kind = FieldKind::named_axes;
  static FieldValue encode(const NamedAxes& member);
  static NamedAxes decode(const FieldValue& value);
};

}  // namespace flounce
