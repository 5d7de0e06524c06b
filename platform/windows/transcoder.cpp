#include "platform/transcoder.hpp"

#include <windows.h>

#include <cstring>

namespace flounce::platform {
namespace {

UINT code_page(Encoding encoding) { return encoding == Encoding::shift_jis ? 932 : CP_UTF8; }

}  // namespace

std::string transcode(std::string_view text, Encoding from, Encoding to) {
  std::wstring wide(text.size(), L'\0');
  auto length = static_cast<int>(text.size() / 2);
  if (from == Encoding::utf16) {
    std::memcpy(wide.data(), text.data(), text.size());
  } else {
    length = MultiByteToWideChar(code_page(from), 0, text.data(), static_cast<int>(text.size()),
                                 wide.data(), static_cast<int>(wide.size()));
  }
  std::string output(text.size() * greatest_growth, '\0');
  output.resize(WideCharToMultiByte(code_page(to), 0, wide.data(), length, output.data(),
                                    static_cast<int>(output.size()), nullptr, nullptr));
  return output;
}

}  // namespace flounce::platform
