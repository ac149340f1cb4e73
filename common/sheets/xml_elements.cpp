#include "common/sheets/xml_elements.hpp"

#include <algorithm>
#include <optional>
#include <string>

#include "common/sheets/encoding.hpp"

namespace ttt::sheets {
namespace {

// A run of rich text may be just the space between two names.
constexpr unsigned parsing_options = pugi::parse_default | pugi::parse_ws_pcdata_single;

/// Enough for a byte-order mark and a declaration.
constexpr std::size_t bytes_that_state_an_encoding = 128;

/// The tag, comment, CDATA section or declaration that `text` starts with. Nothing if it never ends.
std::optional<std::string_view> markup_at_start_of(std::string_view text) {
  const auto up_to = [&](std::string_view ending) {
    const std::size_t at = text.find(ending, 2);
    return at == std::string_view::npos ? std::nullopt : std::optional(text.substr(0, at + ending.size()));
  };
  if (text.starts_with("<!--")) return up_to("-->");
  if (text.starts_with("<![CDATA[")) return up_to("]]>");
  if (text.starts_with("<?")) return up_to("?>");
  char quote = 0;
  for (std::size_t at = 1; at < text.size(); ++at) {
    const char c = text[at];
    if (quote != 0) {
      if (c == quote) quote = 0;
    } else if (c == '"' || c == '\'') {
      quote = c;
    } else if (c == '>') {
      return text.substr(0, at + 1);
    }
  }
  return std::nullopt;
}

std::string_view name_of_start_tag(std::string_view tag) {
  return local_name(tag.substr(1, tag.find_first_of(" \t\r\n/>") - 1));
}

/// For an encoding in which markup is ASCII.
XmlOutcome visit_elements(std::string_view xml, pugi::xml_encoding encoding, std::string_view name,
                          const std::function<bool(pugi::xml_node)>& visit) {
  pugi::xml_document document;
  std::ptrdiff_t depth = 0;
  std::ptrdiff_t depth_of_element = -1;  // While inside one.
  std::size_t start = 0;
  bool has_root = false;
  for (std::size_t at = xml.find('<'); at != std::string_view::npos && depth >= 0; at = xml.find('<', at)) {
    const auto tag = markup_at_start_of(xml.substr(at));
    if (!tag) return XmlOutcome::not_xml;
    at += tag->size();
    if (tag->starts_with("<!") || tag->starts_with("<?")) continue;
    has_root = true;
    if (tag->starts_with("</")) {
      --depth;
    } else {
      if (depth_of_element < 0 && name_of_start_tag(*tag) == name) {
        depth_of_element = depth;
        start = at - tag->size();
      }
      if (!tag->ends_with("/>")) ++depth;
    }
    if (depth_of_element < 0) continue;
    if (at - start > most_element_bytes) return XmlOutcome::element_too_large;
    if (depth > depth_of_element) continue;
    depth_of_element = -1;
    if (!document.load_buffer(&xml[start], at - start, parsing_options, encoding)) return XmlOutcome::not_xml;
    if (!visit(document.document_element())) return XmlOutcome::read;
  }
  return has_root && depth == 0 ? XmlOutcome::read : XmlOutcome::not_xml;
}

}  // namespace

XmlOutcome for_each_element(std::string_view xml, std::string_view name,
                            const std::function<bool(pugi::xml_node)>& visit) {
  const pugi::xml_encoding encoding =
      pugi::xml_document().load_buffer(xml.data(), std::min(xml.size(), bytes_that_state_an_encoding)).encoding;
  if (encoding != pugi::encoding_utf16_le && encoding != pugi::encoding_utf16_be)
    return visit_elements(xml, encoding, name, visit);
  const auto decoded = decode_text(xml, encoding == pugi::encoding_utf16_le ? "utf-16le" : "utf-16be");
  return decoded ? visit_elements(decoded->text, pugi::encoding_utf8, name, visit) : XmlOutcome::not_xml;
}

}  // namespace ttt::sheets
