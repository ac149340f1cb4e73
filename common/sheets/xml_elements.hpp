// Gives the elements of one name in an XML document, through pugixml. The tree of a whole document can take 25 times
// its size, so a long one is parsed a piece at a time.
#pragma once

#include <cstdint>
#include <functional>
#include <pugixml.hpp>
#include <string_view>
#include <vector>

namespace ttt::sheets {

inline constexpr std::size_t most_element_bytes = std::size_t{1} << 20U;

/// Whether an element's or an attribute's name is `wanted`, with any prefix. Programs differ in their prefixes.
inline bool is_named(std::string_view name, std::string_view wanted) {
  return name.substr(name.find(':') + 1) == wanted;
}

std::vector<pugi::xml_node> elements(pugi::xml_node parent, std::string_view name);

enum class XmlOutcome : std::uint8_t { read, not_xml, element_too_large };

/// Calls `visit` with the first element of that name and with its siblings of that name, until it returns false.
XmlOutcome for_each_element(std::string_view xml, std::string_view name,
                            const std::function<bool(pugi::xml_node)>& visit);

}  // namespace ttt::sheets
