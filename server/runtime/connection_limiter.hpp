// Counts open connections, in all and by address, and turns away those past the limits.
#pragma once

#include <string>
#include <unordered_map>
#include <utility>

#include "common/protocol/error.hpp"

namespace ttt::server {

class ConnectionLimiter {
 public:
  ConnectionLimiter(std::size_t most, std::size_t most_an_address) : most_(most), most_an_address_(most_an_address) {}

  /// A connection's place in the count, given up when this is destroyed.
  class Pass {
   public:
    Pass() = default;
    Pass(Pass&& from) noexcept : limiter_(std::exchange(from.limiter_, nullptr)), address_(std::move(from.address_)) {}
    Pass& operator=(Pass&& from) noexcept {
      std::swap(limiter_, from.limiter_);
      std::swap(address_, from.address_);
      return *this;
    }
    ~Pass();

    /// Counts the connection against another address, unless that one is at its limit.
    Problem move_to(const std::string& address);

   private:
    friend class ConnectionLimiter;
    ConnectionLimiter* limiter_ = nullptr;
    std::string address_;
  };

  /// `address` is empty for loopback, which counts only towards the total.
  Checked<Pass> admit(const std::string& address);
  std::size_t open() const { return open_; }

 private:
  std::size_t most_;
  std::size_t most_an_address_;
  std::size_t open_ = 0;
  std::unordered_map<std::string, std::size_t> by_address_;
};

Error too_slow_to_greet();

}  // namespace ttt::server
