// A free port of 127.0.0.1, on which a program on this machine can be met.
#pragma once

#include <memory>

#include "common/os/streams.hpp"

namespace ttt::os {

class LoopbackPort {
 public:
  struct Connection {
    std::unique_ptr<Input> input;
    std::unique_ptr<Output> output;
  };

  LoopbackPort();
  /// Takes over a socket that is listening, on the loopback of a sandbox.
  explicit LoopbackPort(int listener);
  LoopbackPort(const LoopbackPort&) = delete;
  LoopbackPort& operator=(const LoopbackPort&) = delete;
  ~LoopbackPort();

  unsigned short number() const;

  /// Whether `accept` has a connection to give. If not, one's coming will wake the event loop.
  bool ready();
  Connection accept();

 private:
  struct Parts;
  std::shared_ptr<Parts> parts_;
};

}  // namespace ttt::os
