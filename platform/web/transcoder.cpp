// The browser has these encodings already. musl's iconv would add its tables to the download, and
// lacks the characters that Windows added to Shift-JIS.
#include "platform/transcoder.hpp"

/// In transcoder.js. Gives the length of the output.
extern "C" std::size_t flounce_transcode(const char* text, std::size_t size, int from, int to,
                                         char* output);

namespace flounce::platform {

std::string transcode(std::string_view text, Encoding from, Encoding to) {
  std::string output(text.size() * greatest_growth, '\0');
  output.resize(flounce_transcode(text.data(), text.size(), static_cast<int>(from),
                                  static_cast<int>(to), output.data()));
  return output;
}

}  // namespace flounce::platform
