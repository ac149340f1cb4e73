// The worker that a server starts for itself once there is work. It is `ttt worker`, in a process of its own.
#pragma once

#include "common/os/folders.hpp"
#include "common/os/helper_program.hpp"
#include "server/hub/hub.hpp"

namespace ttt::server {

class OwnWorker {
 public:
  /// `address` is the server's, as this machine reaches it.
  OwnWorker(Hub& hub, std::string address, std::string key)
      : hub_(hub), address_(std::move(address)), key_(std::move(key)) {}

  /// Starts it if it is needed, and notices when it has ended. It is quick enough to call after every batch.
  void look_after();

 private:
  void start();
  void note_end(int status);
  void fail(const std::string& trouble);
  std::string log_file() const { return os::path_in(folder_.value().path(), "worker.log"); }

  Hub& hub_;
  std::string address_;
  std::string key_;
  std::optional<os::TemporaryFolder> folder_;
  std::optional<os::HelperProgram> program_;
  std::chrono::steady_clock::time_point next_look_;
  std::string last_trouble_;
};

}  // namespace ttt::server
