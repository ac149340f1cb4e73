// Keeps the things that were asked for most recently, each made once. Any thread may use it.
#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

namespace ttt::tools {

template <class Thing>
class Recent {
 public:
  explicit Recent(std::size_t most) : most_(most) {}

  /// While one thread makes a thing, the others that want it wait. If `make` throws, nothing is kept.
  std::shared_ptr<const Thing> get(const std::string& key, const std::function<Thing()>& make) {
    const std::shared_ptr<Slot> slot = slot_for(key);
    const std::lock_guard lock(slot->mutex);
    if (!slot->thing) slot->thing = std::make_shared<const Thing>(make());
    return slot->thing;
  }

 private:
  struct Slot {
    std::mutex mutex;
    std::shared_ptr<const Thing> thing;
    std::uint64_t last_use = 0;
  };

  std::shared_ptr<Slot> slot_for(const std::string& key) {
    const std::lock_guard lock(mutex_);
    if (slots_.size() >= most_ && !slots_.contains(key))
      slots_.erase(std::ranges::min_element(slots_, {}, [](const auto& each) { return each.second->last_use; }));
    std::shared_ptr<Slot>& slot = slots_[key];
    if (!slot) slot = std::make_shared<Slot>();
    slot->last_use = ++uses_;
    return slot;
  }

  std::size_t most_;
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<Slot>> slots_;
  std::uint64_t uses_ = 0;
};

}  // namespace ttt::tools
