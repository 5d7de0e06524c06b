// Numbers, vectors and matrices as wide as the CPU, named like GLM's so that a kernel reads like
// the scalar maths. Highway compiles a kernel's file once for each target, and this guard lets the
// header in once each time. Nothing here is fused or approximated, so every target rounds alike.
#if defined(FLOUNCE_SIMD_WIDE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_SIMD_WIDE_INL
#undef FLOUNCE_SIMD_WIDE_INL
#else
#define FLOUNCE_SIMD_WIDE_INL
#endif

#include <hwy/highway.h>

#include "simd/blocks.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, simd::block_size>;
inline constexpr std::size_t width = hn::MaxLanes(Tag());

/// For `for (const Slot at : Slots{blocks})`: the first item of each vector in so many blocks.
struct Slots {
  struct Iterator {
    std::size_t index = 0;

    HWY_INLINE simd::Slot operator*() const { return simd::slot_of(index); }
    HWY_INLINE void operator++() { index += width; }
    HWY_INLINE bool operator!=(const Iterator& other) const { return index != other.index; }
  };
  std::size_t blocks = 0;
  std::size_t first_block = 0;

  [[nodiscard]] HWY_INLINE Iterator begin() const { return {first_block * simd::block_size}; }
  [[nodiscard]] HWY_INLINE Iterator end() const { return {blocks * simd::block_size}; }
};

// Numbers. A plain float, vector or matrix converts to the same value in every lane.

struct Mask {
  hn::Mask<Tag> raw;
};

struct Real {
  hn::Vec<Tag> raw;

  HWY_INLINE Real(hn::Vec<Tag> lanes) : raw(lanes) {}
  HWY_INLINE Real(float value = 0.0F) : raw(hn::Set(Tag(), value)) {}
};

HWY_INLINE Mask operator&(Mask a, Mask b) { return {hn::And(a.raw, b.raw)}; }
HWY_INLINE Mask operator|(Mask a, Mask b) { return {hn::Or(a.raw, b.raw)}; }
HWY_INLINE Mask operator!(Mask a) { return {hn::Not(a.raw)}; }
HWY_INLINE bool any(Mask mask) { return !hn::AllFalse(Tag(), mask.raw); }
HWY_INLINE std::size_t count(Mask mask) { return hn::CountTrue(Tag(), mask.raw); }

/// Those of a block's lanes, from `lane` onward, whose bits are set.
HWY_INLINE Mask lanes_of(std::uint32_t bits, std::size_t lane) {
  const std::array<std::uint8_t, 8> bytes{static_cast<std::uint8_t>(bits >> lane),
                                          static_cast<std::uint8_t>(bits >> lane >> 8U)};
  return {hn::LoadMaskBits(Tag(), bytes.data())};
}

HWY_INLINE std::uint32_t bits_of(Mask mask, std::size_t lane) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(Tag(), mask.raw, bytes.data());
  return (bytes[0] | std::uint32_t{bytes[1]} << 8U) << lane;
}

HWY_INLINE Real operator+(Real a, Real b) { return hn::Add(a.raw, b.raw); }
HWY_INLINE Real operator-(Real a, Real b) { return hn::Sub(a.raw, b.raw); }
HWY_INLINE Real operator*(Real a, Real b) { return hn::Mul(a.raw, b.raw); }
HWY_INLINE Real operator/(Real a, Real b) { return hn::Div(a.raw, b.raw); }
HWY_INLINE Real operator-(Real a) { return hn::Neg(a.raw); }
HWY_INLINE void operator+=(Real& a, Real b) { a = a + b; }
HWY_INLINE void operator-=(Real& a, Real b) { a = a - b; }
HWY_INLINE Mask operator<(Real a, Real b) { return {hn::Lt(a.raw, b.raw)}; }
HWY_INLINE Mask operator==(Real a, Real b) { return {hn::Eq(a.raw, b.raw)}; }
HWY_INLINE Mask operator!=(Real a, Real b) { return !(a == b); }
HWY_INLINE Mask operator>(Real a, Real b) { return b < a; }

HWY_INLINE Real select(Mask mask, Real yes, Real no) {
  return hn::IfThenElse(mask.raw, yes.raw, no.raw);
}
HWY_INLINE Real min(Real a, Real b) { return hn::Min(a.raw, b.raw); }
HWY_INLINE Real max(Real a, Real b) { return hn::Max(a.raw, b.raw); }
HWY_INLINE Real clamp(Real a, Real low, Real high) { return min(max(a, low), high); }
HWY_INLINE Real abs(Real a) { return hn::Abs(a.raw); }
HWY_INLINE Real round(Real a) { return hn::Round(a.raw); }
HWY_INLINE Real sqrt(Real a) { return hn::Sqrt(a.raw); }
HWY_INLINE Real copy_sign(Real size, Real sign) { return hn::CopySign(size.raw, sign.raw); }

HWY_INLINE float first_of(Real a) { return hn::GetLane(a.raw); }
HWY_INLINE float max_of(Real a) { return hn::GetLane(hn::MaxOfLanes(Tag(), a.raw)); }
HWY_INLINE float min_of(Real a) { return hn::GetLane(hn::MinOfLanes(Tag(), a.raw)); }

// Vectors.

struct Vec3 {
  Real x;
  Real y;
  Real z;

  HWY_INLINE Vec3(Real along_x, Real along_y, Real along_z) : x(along_x), y(along_y), z(along_z) {}
  HWY_INLINE Vec3(const glm::vec3& value = glm::vec3(0.0F)) : x(value.x), y(value.y), z(value.z) {}
};

HWY_INLINE Vec3 operator+(const Vec3& a, const Vec3& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
HWY_INLINE Vec3 operator-(const Vec3& a, const Vec3& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
HWY_INLINE Vec3 operator*(const Vec3& a, Real b) { return {a.x * b, a.y * b, a.z * b}; }
HWY_INLINE Vec3 operator-(const Vec3& a) { return {-a.x, -a.y, -a.z}; }
HWY_INLINE void operator+=(Vec3& a, const Vec3& b) { a = a + b; }
HWY_INLINE void operator-=(Vec3& a, const Vec3& b) { a = a - b; }

HWY_INLINE Vec3 select(Mask mask, const Vec3& yes, const Vec3& no) {
  return {select(mask, yes.x, no.x), select(mask, yes.y, no.y), select(mask, yes.z, no.z)};
}
HWY_INLINE Vec3 min(const Vec3& a, const Vec3& b) {
  return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)};
}
HWY_INLINE Vec3 max(const Vec3& a, const Vec3& b) {
  return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)};
}
HWY_INLINE Real dot(const Vec3& a, const Vec3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
HWY_INLINE Vec3 cross(const Vec3& a, const Vec3& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
HWY_INLINE Real length(const Vec3& a) { return sqrt(dot(a, a)); }

/// At unit length; a zero vector stays zero.
HWY_INLINE Vec3 normalize(const Vec3& a) { return a * (1.0F / max(length(a), 1e-18F)); }

/// Shortened to `limit` where it is longer, and elsewhere exactly as it was.
HWY_INLINE Vec3 clamp_length(const Vec3& a, Real limit) {
  const Real size = length(a);
  return a * select(size > limit, limit / size, 1.0F);
}

/// Rounded to about 10⁻¹². That stops motion which has died away, before it turns into slow
/// subnormals.
HWY_INLINE Vec3 coarsened(const Vec3& a) {
  const Vec3 coarse = glm::vec3(0x1p-17F);
  return a + coarse - coarse;
}

HWY_INLINE glm::vec3 max_of(const Vec3& a) { return {max_of(a.x), max_of(a.y), max_of(a.z)}; }
HWY_INLINE glm::vec3 min_of(const Vec3& a) { return {min_of(a.x), min_of(a.y), min_of(a.z)}; }

// Matrices, by column.

struct Mat3 {
  Vec3 x;
  Vec3 y;
  Vec3 z;

  HWY_INLINE Mat3(const Vec3& first, const Vec3& second, const Vec3& third)
      : x(first), y(second), z(third) {}
  HWY_INLINE Mat3(const glm::mat3& value = glm::mat3(0.0F))
      : x(value[0]), y(value[1]), z(value[2]) {}
};

HWY_INLINE Mat3 operator+(const Mat3& a, const Mat3& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
HWY_INLINE Mat3 operator-(const Mat3& a, const Mat3& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
HWY_INLINE Mat3 operator*(const Mat3& a, Real b) { return {a.x * b, a.y * b, a.z * b}; }
HWY_INLINE Vec3 operator*(const Mat3& a, const Vec3& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

/// As in GLM, a vector on the left is multiplied by the transpose.
HWY_INLINE Vec3 operator*(const Vec3& a, const Mat3& b) {
  return {dot(a, b.x), dot(a, b.y), dot(a, b.z)};
}

/// The inverse transpose times the determinant.
HWY_INLINE Mat3 cofactors(const Mat3& a) {
  return {cross(a.y, a.z), cross(a.z, a.x), cross(a.x, a.y)};
}

// Loads and stores, from `lane` of a block onward.

HWY_INLINE Real load(const simd::Floats& from, std::size_t lane) {
  return hn::Load(Tag(), from.data() + lane);
}
HWY_INLINE Vec3 load(const simd::Vectors& from, std::size_t lane) {
  return {load(from.x, lane), load(from.y, lane), load(from.z, lane)};
}
HWY_INLINE Mat3 load(const simd::Matrices& from, std::size_t lane) {
  return {load(from.x, lane), load(from.y, lane), load(from.z, lane)};
}

HWY_INLINE void store(Real value, simd::Floats& to, std::size_t lane) {
  hn::Store(value.raw, Tag(), to.data() + lane);
}
HWY_INLINE void store(const Vec3& value, simd::Vectors& to, std::size_t lane) {
  store(value.x, to.x, lane);
  store(value.y, to.y, lane);
  store(value.z, to.z, lane);
}
HWY_INLINE void store(const Mat3& value, simd::Matrices& to, std::size_t lane) {
  store(value.x, to.x, lane);
  store(value.y, to.y, lane);
  store(value.z, to.z, lane);
}

/// A sum is kept in a block and ended by simd::sum_of, so that its order is the same at any width.
HWY_INLINE void accumulate(Real term, simd::Floats& sums, std::size_t lane) {
  store(load(sums, lane) + term, sums, lane);
}
HWY_INLINE void accumulate(const Vec3& term, simd::Vectors& sums, std::size_t lane) {
  store(load(sums, lane) + term, sums, lane);
}

// Point tables.

/// Writes one point for each lane, from `to` onward.
HWY_INLINE void store_points(const Vec3& value, Real fourth, glm::vec4* to) {
  hn::StoreInterleaved4(value.x.raw, value.y.raw, value.z.raw, fourth.raw, Tag(), &to->x);
}

/// Likewise, with no fourth number.
HWY_INLINE void store_triples(const Vec3& value, glm::vec3* to) {
  hn::StoreInterleaved3(value.x.raw, value.y.raw, value.z.raw, Tag(), &to->x);
}

/// The lanes whose index is not their own slot's.
HWY_INLINE Mask points_elsewhere(const simd::Indices& indices, simd::Slot at) {
  const hn::RebindToUnsigned<Tag> tag;
  const auto own = hn::Iota(tag, static_cast<std::uint32_t>(at.index()));
  return !Mask{hn::RebindMask(Tag(), hn::Eq(hn::Load(tag, &indices[at.lane]), own))};
}

/// The lanes, from a block's first, whose indices are not the same.
HWY_INLINE Mask differ(const simd::Indices& a, const simd::Indices& b) {
  const hn::RebindToUnsigned<Tag> tag;
  return !Mask{hn::RebindMask(Tag(), hn::Eq(hn::Load(tag, a.data()), hn::Load(tag, b.data())))};
}

/// The lanes whose index is less than `end`.
HWY_INLINE Mask lanes_below(const simd::Indices& indices, std::uint32_t end, std::size_t lane) {
  const hn::RebindToUnsigned<Tag> tag;
  return {hn::RebindMask(Tag(), hn::Lt(hn::Load(tag, &indices[lane]), hn::Set(tag, end)))};
}

/// Four floats in each lane.
struct Fours {
  Vec3 first;
  Real fourth;
};

/// Reads one point for each lane, from `from` onward.
HWY_INLINE Fours load_points(const glm::vec4* from) {
  Fours value{Vec3(), Real()};
  hn::LoadInterleaved4(Tag(), &from->x, value.first.x.raw, value.first.y.raw, value.first.z.raw,
                       value.fourth.raw);
  return value;
}

#if HWY_TARGET == HWY_SCALAR

template <typename Find>
HWY_INLINE Fours gather_fours(const std::uint32_t* indices, const Find& find) {
  const float* parts = find(*indices);
  return {{parts[0], parts[1], parts[2]}, parts[3]};
}

#else

/// Every fourth of the indexed items, side by side.
template <typename Part, typename Find>
HWY_INLINE hn::Vec<Part> every_fourth(Part part, const std::uint32_t* indices, const Find& find) {
  if constexpr (hn::MaxLanes(Part()) == 4) {
    return hn::LoadU(part, find(*indices));
  } else {
    const hn::Half<Part> half;
    return hn::Combine(part, every_fourth(half, indices + hn::MaxLanes(half), find),
                       every_fourth(half, indices, find));
  }
}

/// The four floats at `find(index)` for each lane's index. They are loaded whole and then
/// transposed, which takes a quarter of the loads of a gather for each.
template <typename Find>
HWY_INLINE Fours gather_fours(const std::uint32_t* indices, const Find& find) {
  const Tag tag;
  const hn::Repartition<std::uint64_t, Tag> pairs;
  const auto a = every_fourth(tag, indices, find);
  const auto b = every_fourth(tag, indices + 1, find);
  const auto c = every_fourth(tag, indices + 2, find);
  const auto d = every_fourth(tag, indices + 3, find);
  const auto xy_ab = hn::BitCast(pairs, hn::InterleaveLower(tag, a, b));
  const auto xy_cd = hn::BitCast(pairs, hn::InterleaveLower(tag, c, d));
  const auto zw_ab = hn::BitCast(pairs, hn::InterleaveUpper(tag, a, b));
  const auto zw_cd = hn::BitCast(pairs, hn::InterleaveUpper(tag, c, d));
  return {{hn::BitCast(tag, hn::InterleaveLower(pairs, xy_ab, xy_cd)),
           hn::BitCast(tag, hn::InterleaveUpper(pairs, xy_ab, xy_cd)),
           hn::BitCast(tag, hn::InterleaveLower(pairs, zw_ab, zw_cd))},
          hn::BitCast(tag, hn::InterleaveUpper(pairs, zw_ab, zw_cd))};
}

#endif

/// The points at a block's indices.
HWY_INLINE Vec3 gather(const glm::vec4* table, const simd::Indices& indices, std::size_t lane) {
  return gather_fours(&indices[lane], [table](std::size_t index) { return &table[index].x; }).first;
}

/// Writes whole numbers to the first lanes of a block.
HWY_INLINE void store_indices(Real value, simd::Indices& to) {
  const hn::RebindToUnsigned<Tag> tag;
  hn::Store(hn::BitCast(tag, hn::ConvertTo(hn::RebindToSigned<Tag>(), value.raw)), tag, to.data());
}

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
