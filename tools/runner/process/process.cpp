#include "tools/runner/process/process.hpp"

#include <iostream>

#include "common/os/asio_streams.hpp"
#include "common/os/interrupts.hpp"
#include "tools/runner/process/process_tree.hpp"

namespace ttt::os {

using boost::asio::readable_pipe;
using boost::asio::writable_pipe;

void ErrorText::add(std::string_view bytes) {
  constexpr std::size_t tail_bytes = 3000;
  constexpr std::size_t head_bytes = 4000;
  if (echo) std::cerr << bytes;
  head += bytes.substr(0, head_bytes - head.size());
  tail += bytes;
  if (tail.size() > tail_bytes) tail.erase(0, tail.size() - tail_bytes);
}

/// Reads a program's standard error to its end, so that the program never waits to write there.
struct ErrorDrain : std::enable_shared_from_this<ErrorDrain> {
  void read_on() {
    pipe.async_read_some(boost::asio::buffer(chunk),
                         [self = shared_from_this()](boost::system::error_code error, std::size_t size) {
                           self->text.add({self->chunk.data(), size});
                           self->ended = error.failed();
                           if (!error) self->read_on();
                         });
  }

  readable_pipe pipe{EventLoop::context()};
  std::array<char, 16'384> chunk{};
  ErrorText text;
  bool ended = false;
};

struct Process::Parts {
  explicit Parts(const Command& command) : tree(command, {*input_pipe, *output_pipe, errors->pipe}) {}

  std::shared_ptr<writable_pipe> input_pipe = std::make_shared<writable_pipe>(EventLoop::context());
  std::shared_ptr<readable_pipe> output_pipe = std::make_shared<readable_pipe>(EventLoop::context());
  std::shared_ptr<ErrorDrain> errors = std::make_shared<ErrorDrain>();
  ProcessTree tree;
  AsioOutput<writable_pipe> input{input_pipe};
  AsioInput<readable_pipe> output{output_pipe};
  bool stopped = false;
  std::optional<Exit> exit;
};

Process::Process(const Command& command, bool echo_errors) : parts_(std::make_unique<Parts>(command)) {
  ignore_write_signals();
  parts_->errors->text.echo = echo_errors;
  parts_->errors->read_on();
  if (command.sandbox && !parts_->tree.has_sandbox()) {
    stop(std::chrono::seconds(1));
    throw std::runtime_error("the sandbox could not be made: " + errors().tail);
  }
}

Process::~Process() {  // NOLINT(bugprone-exception-escape): waiting throws only on a thread with no event loop.
  stop();
  boost::system::error_code ignored;
  parts_->errors->pipe.close(ignored);
}

Output& Process::input() { return parts_->input; }
Input& Process::output() { return parts_->output; }
bool Process::has_exited() { return parts_->stopped || parts_->tree.has_exited(); }
ProcessorUse Process::processor_use() const { return parts_->tree.processor_use(); }
std::optional<bool> Process::is_asleep() const { return parts_->tree.is_asleep(); }
std::optional<bool> Process::has_unread_input() const { return has_unread_bytes(*parts_->input_pipe); }
int Process::take_listener() { return parts_->tree.take_listener(); }
ErrorText& Process::errors() { return parts_->errors->text; }
std::uint64_t Process::memory_use() const { return parts_->tree.memory_use(); }

std::optional<Exit> Process::stop(std::chrono::milliseconds patience) {
  if (parts_->stopped) return parts_->exit;
  wait_until([this] { return has_exited(); }, patience);
  parts_->exit = parts_->tree.kill();
  parts_->stopped = true;
  wait_despite_interrupts([this] { return parts_->errors->ended; }, std::chrono::seconds(2));
  return parts_->exit;
}

std::optional<std::string> find_program(const std::string& program) {
  try {
    return path_of_program(program);
  } catch (const std::runtime_error&) {
    return std::nullopt;
  }
}

}  // namespace ttt::os
