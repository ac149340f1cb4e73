// Gives the elements of one name in an XML document, through pugixml. The tree of a whole document can take 25 times
// its size, so a long one is parsed a piece at a time.
#pragma once

#include <cstdint>
#include <functional>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace ttt::sheets {

inline constexpr std::size_t most_element_bytes = std::size_t{1} << 20U;

/// Whether an element's or an attribute's name is `wanted`, with any prefix. Programs differ in their prefixes.
inline bool is_named(std::string_view name, std::string_view wanted) {
  return name.substr(name.find(':') + 1) == wanted;
}

inline std::vector<pugi::xml_node> elements(pugi::xml_node parent, std::string_view name) {
  std::vector<pugi::xml_node> found;
  for (const pugi::xml_node child : parent) {
    if (is_named(child.name(), name)) found.push_back(child);
  }
  return found;
}

enum class XmlOutcome : std::uint8_t { read, not_xml, element_too_large };

/// Calls `visit` with the first element of that name and with its siblings of that name, until it returns false.
// pugixml keeps the tree that it had built when a piece breaks off. The last element in that tree may be unfinished, so
// the next piece starts with it, behind the tags that enclose it. In a workbook there are at most two.
inline XmlOutcome for_each_element(std::string_view xml, std::string_view name,
                                   const std::function<bool(pugi::xml_node)>& visit) {
  const auto start_tag = [](pugi::xml_node node) {
    return node.type() == pugi::node_element ? '<' + std::string(node.name()) + '>' : std::string();
  };
  std::string opening;
  for (std::string_view rest = xml;;) {
    std::string piece = opening + std::string(rest.substr(0, most_element_bytes));
    pugi::xml_document tree;
    // Lone spaces are kept, since a run of rich text may be just the space between two names.
    const auto parsed =
        tree.load_buffer_inplace(piece.data(), piece.size(), pugi::parse_default | pugi::parse_ws_pcdata_single);
    const bool is_last_piece = rest.size() <= most_element_bytes;
    if (is_last_piece && !parsed) return XmlOutcome::not_xml;

    const auto parent = tree.find_node([&](pugi::xml_node node) { return is_named(node.name(), name); }).parent();
    const auto found = elements(parent, name);
    const bool has_all = is_last_piece || !parent.next_sibling().empty();
    // An element's place in the tree is its place in the text only if that is UTF-8.
    if (!has_all && (found.size() < 2 || parsed.encoding != pugi::encoding_utf8)) return XmlOutcome::element_too_large;
    for (const pugi::xml_node each : found) {
      if ((has_all || each != found.back()) && !visit(each)) return XmlOutcome::read;
    }
    if (has_all) return XmlOutcome::read;
    // The offset is that of the element's name, which follows its "<".
    rest.remove_prefix(static_cast<std::size_t>(found.back().offset_debug()) - 1 - opening.size());
    opening = start_tag(parent.parent()) + start_tag(parent);
  }
}

}  // namespace ttt::sheets
