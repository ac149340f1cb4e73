// A teacher reseats a pupil who has lost their token. For a few minutes, the next person to give that pupil's name
// becomes that player.
#pragma once

#include <algorithm>
#include <map>

#include "common/protocol/limits.hpp"
#include "common/protocol/loose_name.hpp"
#include "server/records/records.hpp"

namespace ttt::server {

/// The player's name, and the spelling of it that they joined under if a roster has changed that.
inline std::vector<Name> spellings_of(const PlayerRecord& player) {
  std::vector<Name> spellings{player.name};
  const auto joined_as = parse_name(player.first_key);
  if (joined_as && LooseName(*joined_as).matches(LooseName(player.name))) spellings.push_back(*joined_as);
  return spellings;
}

/// Accents and punctuation may differ, but not the order of the words: Wei Li is not Li Wei.
inline bool is_spelt_like_any(const Name& name, const std::vector<Name>& spellings) {
  const std::u32string letters = LooseName(name).letters();
  return std::ranges::any_of(spellings, [&](const Name& each) { return LooseName(each).letters() == letters; });
}

class Reseats {
 public:
  explicit Reseats(const Instant& now) : now_(now) {}

  /// `name` is what the teacher called them.
  void open(const PlayerRecord& player, const Name& name) {
    std::erase_if(open_,
                  [&](const auto& entry) { return entry.second.until <= now_ || entry.second.name.key == name.key; });
    std::vector<Name> spellings = spellings_of(player);
    spellings.push_back(name);
    open_.insert_or_assign(player.id, Reseat{name, std::move(spellings), now_ + limits::reseat_time});
  }

  void close(PlayerId player) { open_.erase(player); }

  /// Whom someone who types `name` may become.
  std::optional<PlayerId> open_to(const Name& name) const {
    std::optional<PlayerId> alike;
    for (const auto& [player, reseat] : open_) {
      if (reseat.until <= now_) continue;
      if (reseat.name.key == name.key) return player;
      if (is_spelt_like_any(name, reseat.spellings)) alike = player;
    }
    return alike;
  }

 private:
  struct Reseat {
    Name name;
    std::vector<Name> spellings;
    Instant until;
  };

  const Instant& now_;
  std::map<PlayerId, Reseat> open_;
};

}  // namespace ttt::server
