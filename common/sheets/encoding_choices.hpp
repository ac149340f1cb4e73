// How a class list that is not UTF-8 would read in each likely encoding, so that a person can pick the right one.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ttt::sheets {

struct EncodingChoice {
  std::string encoding;  ///< Such as "windows-1250".
  std::string label;     ///< Such as "Central European".
  /// The first name that the encoding affects, and any later one that tells it from a choice that starts the same.
  std::vector<std::string> names;

  static void fields(auto& self, auto& field) {
    field("encoding", self.encoding);
    field("label", self.label);
    field("names", self.names);
  }
};

/// Without the encodings that the bytes do not fit, and those that read the same as one before them.
std::vector<EncodingChoice> encoding_choices(std::string_view bytes);

}  // namespace ttt::sheets
