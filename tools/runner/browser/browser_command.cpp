#include "tools/runner/browser/browser_command.hpp"

#include "common/os/files.hpp"
#include "common/os/system.hpp"
#include "tools/runner/process/process.hpp"

namespace ttt::tools {
namespace {

std::vector<std::string> usual_browsers() {
  if (!os::is_windows)
    return {"chromium-headless-shell", "chromium", "google-chrome", "microsoft-edge", "chromium-browser"};
  std::vector<std::string> paths;
  for (const char* program : {R"(Microsoft\Edge\Application\msedge.exe)", R"(Google\Chrome\Application\chrome.exe)"}) {
    for (const char* variable : {"ProgramFiles(x86)", "ProgramFiles", "LOCALAPPDATA"}) {
      if (const std::string folder = os::variable(variable); !folder.empty())
        paths.push_back(os::path_in(folder, program));
    }
  }
  return paths;
}

}  // namespace

std::optional<std::string> find_browser() {
  if (const std::string chosen = os::variable("TTT_BROWSER"); !chosen.empty()) return os::find_program(chosen);
  for (const std::string& each : usual_browsers()) {
    if (auto found = os::find_program(each)) return found;
  }
  return std::nullopt;
}

os::Command browser_command(const std::string& browser, const std::string& folder, const std::string& url) {
  os::Command command;
  const auto add = [&](std::initializer_list<std::string> more) { command.words.insert(command.words.end(), more); };
  if (!os::is_windows) {
    add({"env", "HOME=" + folder, "TMPDIR=" + folder, "XDG_CONFIG_HOME=" + folder, "XDG_CACHE_HOME=" + folder});
    add({"DBUS_SESSION_BUS_ADDRESS=disabled:"});
  }
  add({browser, "--headless", "--user-data-dir=" + os::path_in(folder, "profile"), "--no-first-run"});
  add({"--disable-gpu", "--disable-software-rasterizer", "--disable-extensions", "--disable-breakpad"});
  add({"--password-store=basic", "--disable-dev-shm-usage"});
  // It reaches only ttt, and does not call its maker either.
  add({"--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1", "--no-proxy-server", "--disable-quic"});
  add({"--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-pings"});
  add({"--disable-features=MediaRouter,OptimizationHints,SpareRendererForSitePerProcess"});
  add({"--disable-background-timer-throttling", "--disable-renderer-backgrounding"});
  // Edge would otherwise start itself again, and end the process that ttt is watching.
  add({"--edge-skip-compat-layer-relaunch"});
  // Chromium cannot confine its own processes as root, and then starts only with this.
  if (os::is_root()) add({"--no-sandbox"});
  add({url});
  return command;
}

}  // namespace ttt::tools
