#include "fields/field_codec.hpp"

namespace flounce {

using VectorCodec = Codec<glm::vec3>;

FieldValue Codec<Rotation>::encode(const Rotation& member) {
  if (const auto* turn = std::get_if<glm::quat>(&member)) {
    return Numbers{widen(turn->x), widen(turn->y), widen(turn->z), widen(turn->w)};
  }
  return VectorCodec::encode(std::get<glm::vec3>(member));
}

Rotation Codec<Rotation>::decode(const FieldValue& value) {
  const auto& numbers = std::get<Numbers>(value);
  const glm::vec3 xyz = VectorCodec::from_numbers(numbers);
  if (numbers.size() == 4) {
    return glm::quat(static_cast<float>(numbers[3]), xyz);
  }
  return xyz;
}

FieldValue Codec<std::vector<float>>::encode(const std::vector<float>& member) {
  Numbers numbers;
  for (const float number : member) {
    numbers.push_back(widen(number));
  }
  return numbers;
}

std::vector<float> Codec<std::vector<float>>::decode(const FieldValue& value) {
  if (const double* one = std::get_if<double>(&value)) {
    return {static_cast<float>(*one)};
  }
  const auto& numbers = std::get<Numbers>(value);
  return {numbers.begin(), numbers.end()};
}

FieldValue Codec<Points>::encode(const Points& member) {
  std::vector<Numbers> points;
  for (const glm::vec3& point : member) {
    points.push_back(VectorCodec::encode(point));
  }
  return points;
}

Points Codec<Points>::decode(const FieldValue& value) {
  Points points;
  for (const Numbers& point : std::get<std::vector<Numbers>>(value)) {
    points.push_back(VectorCodec::from_numbers(point));
  }
  return points;
}

FieldValue Codec<CountOrPoints>::encode(const CountOrPoints& member) {
  if (const int* count = std::get_if<int>(&member)) {
    return Codec<int>::encode(*count);
  }
  return Codec<Points>::encode(std::get<Points>(member));
}

CountOrPoints Codec<CountOrPoints>::decode(const FieldValue& value) {
  if (std::holds_alternative<double>(value)) {
    return Codec<int>::decode(value);
  }
  return Codec<Points>::decode(value);
}

FieldValue Codec<NamedNumbers>::encode(const NamedNumbers& member) {
  std::map<std::string, Numbers> named;
  for (const auto& [name, number] : member) {
    named[name] = {widen(number)};
  }
  return named;
}

NamedNumbers Codec<NamedNumbers>::decode(const FieldValue& value) {
  NamedNumbers named;
  for (const auto& [name, numbers] : std::get<std::map<std::string, Numbers>>(value)) {
    named[name] = static_cast<float>(numbers.front());
  }
  return named;
}

FieldValue Codec<NamedAxes>::encode(const NamedAxes& member) {
  std::map<std::string, Numbers> named;
  for (const auto& [name, axes] : member) {
    named[name] = VectorCodec::encode(axes);
  }
  return named;
}

NamedAxes Codec<NamedAxes>::decode(const FieldValue& value) {
  NamedAxes named;
  for (const auto& [name, numbers] : std::get<std::map<std::string, Numbers>>(value)) {
    named[name] = VectorCodec::from_numbers(numbers);
  }
  return named;
}

}  // namespace flounce
