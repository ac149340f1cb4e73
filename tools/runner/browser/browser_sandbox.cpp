#include "tools/runner/browser/browser_sandbox.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "common/os/event_loop.hpp"
#include "common/os/interrupts.hpp"
#include "common/protocol/base64.hpp"
#include "tools/runner/browser/browser.hpp"
#include "tools/runner/browser/browser_command.hpp"

namespace ttt::tools {
namespace {

/// For the browser and Python to start, on a slow computer that is busy.
constexpr std::chrono::minutes longest_browser_start{3};

/// Makes a program in a browser look like a harness that is a process.
class ProgramInBrowser final : public os::Running, os::Input, os::Output {
 public:
  explicit ProgramInBrowser(std::shared_ptr<Browser> browser)
      : browser_(std::move(browser)), id_(browser_->add_program()) {}
  ~ProgramInBrowser() override { remove(); }

  /// Returns why it failed, if it did.
  std::optional<std::string> start(const BrowserProgram& program) {
    nlohmann::json files = nlohmann::json::object();
    for (const auto& [path, bytes] : program.files) files[path] = to_base64(bytes);
    order("program",
          {{"language", program.language}, {"root", program.root}, {"files", files}, {"words", program.words}});
    os::wait_until([this] { return has_exited() || has_started_; }, longest_browser_start);
    if (has_started_) return std::nullopt;
    return exit_ ? exit_->crash : "it did not start in time";
  }

  os::Output& input() override { return *this; }
  os::Input& output() override { return *this; }
  os::ProcessorUse processor_use() const override { return browser_->processor_use(); }

  os::ErrorText& errors() override {
    take_news();
    return errors_;
  }

  bool has_exited() override {
    take_news();
    return exit_ || is_removed_;
  }

  std::optional<os::Exit> stop(std::chrono::milliseconds /*patience*/) override {
    take_news();
    remove();
    return exit_;
  }

 private:
  bool ready() override { return has_exited() || !unread_.empty(); }

  std::optional<std::string> read() override {
    if (has_exited() && unread_.empty()) return std::nullopt;
    return std::exchange(unread_, {});
  }

  /// It is always given one whole line.
  void write(std::string_view line) override { order("question", line.substr(0, line.find('\n'))); }
  void close() override {}

  void order(const char* field, const nlohmann::json& value) {
    const nlohmann::json whole{{"id", id_}, {field, value}};
    browser_->send(whole.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  }

  void take_news() {
    if (is_removed_) return;
    const Browser::News news = browser_->take_news(id_);
    has_started_ = has_started_ || news.has_started;
    errors_.add(news.printed);
    for (const std::string& answer : news.answers) unread_ += "ttt: " + answer + '\n';
    if (news.crash && !exit_) exit_ = os::Exit{.crash = *news.crash};
  }

  void remove() {
    if (!std::exchange(is_removed_, true)) browser_->remove_program(id_);
  }

  std::shared_ptr<Browser> browser_;
  int id_;
  bool has_started_ = false;
  bool is_removed_ = false;
  std::string unread_;
  os::ErrorText errors_;
  std::optional<os::Exit> exit_;
};

}  // namespace

BrowserSandbox::BrowserSandbox(std::size_t most_browsers) : most_browsers_(most_browsers) {
  const auto found = find_browser();
  if (!found) throw std::runtime_error("neither Edge, Chrome nor Chromium is installed");
  path_ = *found;
  start({.language = "javascript", .root = "/", .files = {{"empty.js", ""}}, .words = {"/empty.js"}});
}

std::shared_ptr<Browser> BrowserSandbox::least_used_among(std::vector<std::shared_ptr<Browser>>& browsers) {
  std::erase_if(browsers, [](const auto& browser) { return browser->has_ended(); });
  const auto best = std::ranges::min_element(browsers, {}, [](const auto& each) { return each->program_count(); });
  if (best != browsers.end() && ((*best)->program_count() == 0 || browsers.size() >= most_browsers_)) return *best;
  return browsers.emplace_back(std::make_shared<Browser>(path_));
}

// A browser may be ending just as it is chosen, because of its last program, so a failure gets a second try.
std::unique_ptr<os::Running> BrowserSandbox::start(const BrowserProgram& program, bool is_one_of_many) {
  for (int tries = 1;; ++tries) {
    std::unique_lock lock(mutex_);
    auto running =
        std::make_unique<ProgramInBrowser>(least_used_among(is_one_of_many ? browsers_for_many_ : browsers_));
    lock.unlock();
    const auto failure = running->start(program);
    if (!failure) return running;
    if (os::interrupted()) throw std::runtime_error("interrupted");
    if (tries == 2) throw std::runtime_error(path_ + " could not start a program: " + *failure);
  }
}

std::optional<std::string> BrowserSandbox::syntax_error_in(const BrowserProgram& program) {
  constexpr std::string_view error_mark = "ttt: error ";
  const auto running = start(program);
  running->input().write("check\n");
  os::wait_until([&] { return running->output().ready(); }, std::chrono::minutes(1));
  if (os::interrupted()) throw std::runtime_error("interrupted");
  std::string answer = running->output().read().value_or("");
  if (answer == "ttt: ready\n") return std::nullopt;
  if (!answer.starts_with(error_mark)) return "It is too large, or too deeply nested, to be read.";
  std::ranges::replace(answer, '\x1F', '\n');
  return answer.substr(error_mark.size());
}

}  // namespace ttt::tools
