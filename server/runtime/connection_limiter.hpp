// Counts open connections, in all and by address, and turns away those past the limits.
#pragma once

#include <memory>
#include <string>
#include <unordered_map>

#include "common/protocol/error.hpp"

namespace ttt::server {

class ConnectionLimiter {
 public:
  ConnectionLimiter(std::size_t most, std::size_t most_an_address) : most_(most), most_an_address_(most_an_address) {}

  /// A connection's place in the count, given up when this is destroyed.
  class Pass {
   public:
    /// Counts the connection against another address, unless that one is at its limit.
    Problem move_to(const std::string& address);

   private:
    friend class ConnectionLimiter;
    struct Release {
      std::string address;
      void operator()(ConnectionLimiter* limiter) const;
    };
    std::unique_ptr<ConnectionLimiter, Release> limiter_;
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
