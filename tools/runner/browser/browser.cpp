#include "tools/runner/browser/browser.hpp"

#include <fmt/core.h>

#include <charconv>
#include <utility>

#include "common/os/folders.hpp"
#include "common/protocol/names.hpp"
#include "tools/runner/browser/browser_command.hpp"
#include "tools/runner/browser/page_server.hpp"
#include "tools/runner/process/process.hpp"

namespace ttt::tools {
namespace {

constexpr std::chrono::milliseconds time_between_samples{200};
constexpr std::chrono::seconds longest_time_with_no_program{60};
/// What the browser and Python may take, besides what the programs may.
constexpr std::uint64_t browsers_own_mib = 512;

}  // namespace

Browser::Browser(std::string path) : path_(std::move(path)) {
  thread_ = std::thread([this] {
    const os::EventLoop loop;
    try {
      end(run());
    } catch (const std::exception& error) {
      end(error.what());
    }
  });
}

Browser::~Browser() {
  is_closing_ = true;
  thread_.join();
}

std::string Browser::run() {
  using Clock = std::chrono::steady_clock;
  const auto programs_mib = static_cast<std::uint64_t>(os::Sandbox{}.memory_mib);
  const os::TemporaryFolder folder;
  PageServer page([this](std::string_view message) { hear(message); });
  os::Process process(browser_command(path_, folder.path(), page.url()), false);
  {
    const std::lock_guard lock(mutex_);
    wake_ = os::waker();
  }
  const auto pass_orders_on = [&] {
    const std::lock_guard lock(mutex_);
    for (std::string& order : std::exchange(orders_, {})) page.send(std::move(order));
  };
  const auto is_over = [&] {
    pass_orders_on();
    return is_closing_ || page.has_ended() || process.has_exited();
  };

  for (Clock::time_point last_used = Clock::now(); !os::wait_despite_interrupts(is_over, time_between_samples);) {
    const std::size_t programs = program_count();
    if (programs == 0) {
      if (Clock::now() - last_used > longest_time_with_no_program) break;
      continue;
    }
    last_used = Clock::now();
    if (process.memory_use() >> 20U > browsers_own_mib + (programs * programs_mib))
      return fmt::format("it used more than {} MiB of memory", programs_mib);
    const os::ProcessorUse use = process.processor_use();
    const std::lock_guard lock(mutex_);
    use_ = use;
  }
  if (page.has_ended()) return "its page in the browser crashed, most likely for lack of memory";
  return "the browser ended. " + printable(trimmed(process.errors().tail));
}

// A message is the program's number, a word for its kind, and a text.
void Browser::hear(std::string_view message) {
  int id = 0;
  std::from_chars(message.data(), message.data() + message.size(), id);
  message.remove_prefix(message.find(' ') + 1);
  const std::string_view kind = message.substr(0, message.find(' '));
  const std::string text(message.substr(message.find(' ') + 1));

  const std::lock_guard lock(mutex_);
  const auto program = programs_.find(id);
  if (program == programs_.end()) return;
  News& news = program->second.news;
  if (kind == "started") news.has_started = true;
  if (kind == "answer") news.answers.push_back(text);
  if (kind == "printed") news.printed += text;
  if (kind == "crash") news.crash = text;
  program->second.wake();
}

void Browser::end(const std::string& why) {
  const std::lock_guard lock(mutex_);
  why_it_ended_ = why;
  wake_ = nullptr;
  for (auto& [id, program] : programs_) {
    program.news.crash = why;
    program.wake();
  }
}

int Browser::add_program() {
  const std::lock_guard lock(mutex_);
  programs_[++last_id_] = {.news = {.crash = why_it_ended_}, .wake = os::waker()};
  return last_id_;
}

void Browser::remove_program(int id) {
  send(fmt::format(R"({{"id":{}}})", id));
  const std::lock_guard lock(mutex_);
  programs_.erase(id);
}

void Browser::send(std::string order) {
  const std::lock_guard lock(mutex_);
  orders_.push_back(std::move(order));
  if (wake_) wake_();
}

Browser::News Browser::take_news(int id) {
  const std::lock_guard lock(mutex_);
  return std::exchange(programs_.at(id).news, {});
}

std::size_t Browser::program_count() const {
  const std::lock_guard lock(mutex_);
  return programs_.size();
}

bool Browser::has_ended() const {
  const std::lock_guard lock(mutex_);
  return why_it_ended_.has_value();
}

os::ProcessorUse Browser::processor_use() const {
  const std::lock_guard lock(mutex_);
  return use_;
}

}  // namespace ttt::tools
