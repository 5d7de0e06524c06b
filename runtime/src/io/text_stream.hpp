#pragma once

#include <rapidjson/encodedstream.h>

#include <cstddef>
#include <string>

namespace flounce {

inline constexpr const char* not_text_message =
    "this is not text in UTF-8 or UTF-16; save it as UTF-8";

// NOLINTBEGIN(readability-identifier-naming): RapidJSON names a stream's functions.

/// A RapidJSON stream of a file's code units, with every line end as LF. RapidJSON tells the
/// encoding, by the byte-order mark or else by section 3 of RFC 4627.
template <typename Bytes>
class TextStream {
 public:
  using Ch = unsigned;

  explicit TextStream(Bytes& bytes) : bytes_(bytes), units_(bytes) {}

  [[nodiscard]] rapidjson::UTFType GetType() const { return units_.GetType(); }
  [[nodiscard]] std::size_t Tell() const { return units_.Tell(); }

  /// 0 at the end.
  [[nodiscard]] Ch Peek() const { return units_.Peek() == '\r' ? '\n' : units_.Peek(); }

  Ch Take() {
    const Ch unit = Peek();
    if (units_.Take() == '\r' && units_.Peek() == '\n') {
      units_.Take();
    }
    line_ += unit == '\n' ? 1 : 0;
    return unit;
  }

  /// Of the next unit; from 1.
  [[nodiscard]] int line() const { return line_; }

  /// Appends the next line as UTF-8, with its LF. False if the bytes are not text. A UTF-8 file's
  /// bytes pass unchecked, so that a comment in a legacy encoding does no harm. It stops early
  /// once `text` is longer than `limit`.
  [[nodiscard]] bool append_line(std::string& text, std::size_t limit = std::string::npos) {
    Output output{text};
    using ToUtf8 = rapidjson::Transcoder<rapidjson::AutoUTF<unsigned>, rapidjson::UTF8<>>;
    for (const int first = line_; line_ == first && text.size() <= limit;) {
      if (Peek() == 0) {
        return has_ended();
      }
      if (GetType() == rapidjson::kUTF8) {
        output.Put(static_cast<char>(Take()));
      } else if (!ToUtf8::Transcode(*this, output)) {
        return false;
      }
    }
    return true;
  }

  /// Where Peek gives 0: whether only zero padding is left. It reads the rest to tell.
  [[nodiscard]] bool has_ended() {
    for (std::size_t place = std::string::npos; place != bytes_.Tell();) {
      place = bytes_.Tell();
      if (bytes_.Take() != 0) {
        return false;
      }
    }
    return true;
  }

  // Only for parsing in place, which is not used, but must compile.
  static Ch* PutBegin() { return nullptr; }
  static void Put(Ch /*unit*/) {}
  static std::size_t PutEnd(Ch* /*begin*/) { return 0; }

 private:
  struct Output {
    using Ch = char;
    std::string& text;
    void Put(char byte) { text += byte; }
  };

  Bytes& bytes_;
  rapidjson::AutoUTFInputStream<Ch, Bytes> units_;
  int line_ = 1;
};

// NOLINTEND(readability-identifier-naming)

}  // namespace flounce
