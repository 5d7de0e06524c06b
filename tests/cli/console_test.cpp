#include "cli_support/console.hpp"

#include <gtest/gtest.h>

namespace flounce::cli {
namespace {

TEST(Rounded, KeepsFourDigitsOfSmallFiguresAndAllOfLargeOnes) {
  EXPECT_EQ(rounded(-1.23456), "-1.235");
  EXPECT_EQ(rounded(12345.0), "12345");
  EXPECT_EQ(rounded(-12345.0), "-12345");
}

}  // namespace
}  // namespace flounce::cli
