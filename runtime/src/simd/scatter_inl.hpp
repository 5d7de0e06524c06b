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

/// The points at a block's indices, each with its fourth number.
HWY_INLINE Fours gather_points(const glm::vec4* table, const simd::Indices& indices,
                               std::size_t lane) {
  return gather_fours(&indices[lane], [table](std::size_t index) { return &table[index].x; });
}

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE void scatter_points(const Fours& value, glm::vec4* table, const simd::Indices& indices,
                               std::size_t lane) {
  store_points(value.first, value.fourth, &table[indices[lane]]);
}

#else

template <typename Part>
HWY_INLINE void to_every_fourth(Part part, hn::Vec<Part> points, const std::uint32_t* indices,
                                glm::vec4* table) {
  if constexpr (hn::MaxLanes(Part()) == 4) {
    hn::StoreU(points, part, &table[*indices].x);
  } else {
    const hn::Half<Part> half;
    to_every_fourth(half, hn::LowerHalf(half, points), indices, table);
    to_every_fourth(half, hn::UpperHalf(half, points), indices + hn::MaxLanes(half), table);
  }
}

/// Lanes that share an index must hold the same point.
HWY_INLINE void scatter_points(const Fours& value, glm::vec4* table, const simd::Indices& indices,
                               std::size_t lane) {
  const Tag tag;
  const hn::Repartition<std::uint64_t, Tag> pairs;
  const auto& [x, y, z] = value.first;
  const auto xy_ab = hn::BitCast(pairs, hn::InterleaveLower(tag, x.raw, y.raw));
  const auto xy_cd = hn::BitCast(pairs, hn::InterleaveUpper(tag, x.raw, y.raw));
  const auto zw_ab = hn::BitCast(pairs, hn::InterleaveLower(tag, z.raw, value.fourth.raw));
  const auto zw_cd = hn::BitCast(pairs, hn::InterleaveUpper(tag, z.raw, value.fourth.raw));
  const std::uint32_t* first = &indices[lane];
  to_every_fourth(tag, hn::BitCast(tag, hn::InterleaveLower(pairs, xy_ab, zw_ab)), first, table);
  to_every_fourth(tag, hn::BitCast(tag, hn::InterleaveUpper(pairs, xy_ab, zw_ab)), first + 1,
                  table);
  to_every_fourth(tag, hn::BitCast(tag, hn::InterleaveLower(pairs, xy_cd, zw_cd)), first + 2,
                  table);
  to_every_fourth(tag, hn::BitCast(tag, hn::InterleaveUpper(pairs, xy_cd, zw_cd)), first + 3,
                  table);
}

#endif

}  // namespace flounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
