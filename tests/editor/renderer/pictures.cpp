#include "pictures.hpp"

#include <gmock/gmock.h>

#include <QGuiApplication>
#include <algorithm>

namespace flounce::editor {

int differing_pixels(const QImage& a, const QImage& b) {
  EXPECT_FALSE(a.isNull());
  EXPECT_EQ(a.size(), b.size());
  int count = 0;
  for (int y = 0; y < std::min(a.height(), b.height()); ++y) {
    for (int x = 0; x < std::min(a.width(), b.width()); ++x) {
      const QRgb p = a.pixel(x, y);
      const QRgb q = b.pixel(x, y);
      const int most = std::max({std::abs(qRed(p) - qRed(q)), std::abs(qGreen(p) - qGreen(q)),
                                 std::abs(qBlue(p) - qBlue(q))});
      count += most > 25 ? 1 : 0;
    }
  }
  return count;
}

}  // namespace flounce::editor

int main(int argc, char** argv) {
  ::testing::InitGoogleMock(&argc, argv);
  const QGuiApplication application(argc, argv);
  return RUN_ALL_TESTS();
}
