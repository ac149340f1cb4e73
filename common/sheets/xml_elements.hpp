// Gives the elements of one name in an XML document, one at a time. The tree of a whole document can take 25 times its
// size, so pugixml is given only one element at a time.
#pragma once

#include <cstdint>
#include <functional>
#include <pugixml.hpp>
#include <string_view>

namespace ttt::sheets {

inline constexpr std::size_t most_element_bytes = std::size_t{1} << 20U;

/// Programs differ in the prefixes that they give to namespaces.
inline std::string_view local_name(std::string_view name) { return name.substr(name.find(':') + 1); }

enum class XmlOutcome : std::uint8_t { read, not_xml, element_too_large };

/// Calls `visit` with each outermost element of that local name, until it returns false.
XmlOutcome for_each_element(std::string_view xml, std::string_view name,
                            const std::function<bool(pugi::xml_node)>& visit);

}  // namespace ttt::sheets
