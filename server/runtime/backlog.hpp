// What one connection has sent that has not had its turn yet.
#pragma once

#include <list>
#include <string>

#include "common/protocol/error.hpp"

namespace ttt::server {

struct Input {
  std::string line;
  Instant arrived;
  bool is_the_end = false;  ///< Of the connection's input. It has no line.
  Problem why_it_ended;
};

class Backlog {
 public:
  bool empty() const { return inputs_.empty(); }
  std::size_t bytes() const { return bytes_; }
  const Input& front() const { return inputs_.front(); }

  void push(Input input) {
    bytes_ += input.line.size();
    inputs_.push_back(std::move(input));
  }

  void pop() {
    bytes_ -= inputs_.front().line.size();
    inputs_.pop_front();
  }

 private:
  std::list<Input> inputs_;  ///< Unlike a deque, it takes no memory while it is empty.
  std::size_t bytes_ = 0;
};

}  // namespace ttt::server
