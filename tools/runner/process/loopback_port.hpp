// A free port of 127.0.0.1, which a program on this machine connects to.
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

  /// Whether `accept` has a connection to give. If it has none, the next one will wake the event loop.
  bool ready();
  Connection accept();

 private:
  struct Parts;
  std::shared_ptr<Parts> parts_;
};

}  // namespace ttt::os
