// Looks a key up in a map, without adding it.
#pragma once

namespace ttt::server {

/// Points at the key's value. Null if the map lacks the key.
auto* find_in(auto& map, const auto& key) {
  const auto found = map.find(key);
  return found != map.end() ? &found->second : nullptr;
}

/// A copy of the key's value. If the map lacks the key, it is null, zero or empty.
template <class Map>
typename Map::mapped_type value_in(const Map& map, const auto& key) {
  const auto* found = find_in(map, key);
  return found != nullptr ? *found : typename Map::mapped_type();
}

}  // namespace ttt::server
