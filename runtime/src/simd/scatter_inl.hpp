// Writes points to a table by index: the reverse of gather_fours.
#if defined(FLOUNCE_SIMD_SCATTER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FLOUNCE_SIMD_SCATTER_INL
#undef FLOUNCE_SIMD_SCATTER_INL
#else
#define FLOUNCE_SIMD_SCATTER_INL
#endif

#include "simd/wide_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flounce::HWY_NAMESPACE {

/// A table's point by its index, or more quickly by its offset in bytes, which the CPU need not
/// scale.
struct ByIndex {
  glm::vec4* table;
  HWY_INLINE float* operator()(std::size_t index) const { return &table[index].x; }
};

struct ByOffset {
  glm::vec4* table;
  HWY_INLINE float* operator()(std::size_t bytes) const {
    return reinterpret_cast<float*>(reinterpret_cast<std::byte*>(table) + bytes);
  }
};

#if HWY_TARGET == HWY_SCALAR

template <typename Find>
HWY_INLINE void scatter_fours(const Fours& value, const std::uint32_t* indices, const Find& find) {
  hn::StoreInterleaved4(value.first.x.raw, value.first.y.raw, value.first.z.raw, value.fourth.raw,
                        Tag(), find(*indices));
}

#else

template <typename Part, typename Find>
HWY_INLINE void to_every_fourth(Part part, hn::Vec<Part> points, const std::uint32_t* indices,
                                const Find& find) {
  if constexpr (hn::MaxLanes(Part()) == 4) {
    hn::StoreU(points, part, find(*indices));
  } else {
    const hn::Half<Part> half;
    to_every_fourth(half, hn::LowerHalf(half, points), indices, find);
    to_every_fourth(half, hn::UpperHalf(half, points), indices + hn::MaxLanes(half), find);
  }
}

/// Lanes that share an index must hold the same numbers.
template <typename Find>
HWY_INLINE void scatter_fours(const Fours& value, const std::uint32_t* indices, const Find& find) {
  const Tag tag;
  const hn::Repartition<std::uint64_t, Tag> pairs;
  const auto& [x, y, z] = value.first;
  const auto xy_ab = hn::BitCast(pairs, hn::InterleaveLower(tag, x.raw, y.raw));
  const auto xy_cd = hn::BitCast(pairs, hn::InterleaveUpper(tag, x.raw, y.raw));
  const auto zw_ab = hn::BitCast(pairs, hn::InterleaveLower(tag, z.raw, value.fourth.raw));
  const auto zw_cd = hn::BitCast(pairs, hn::InterleaveUpper(tag, z.raw, value.fourth.raw));
  to_every_fourth(tag, hn::BitCast(tag, hn::InterleaveLower(pairs, xy_ab, zw_ab)), indices, find);
  to_every_fourth(tag, hn::BitCast(tag, hn::InterleaveUpper(pairs, xy_ab, zw_ab)), indices + 1,
                  find);
  to_every_fourth(tag, hn::BitCast(tag, hn::InterleaveLower(pairs, xy_cd, zw_cd)), indices + 2,
                  find);
  to_every_fourth(tag, hn::BitCast(tag, hn::InterleaveUpper(pairs, xy_cd, zw_cd)), indices + 3,
                  find);
}

#endif

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
