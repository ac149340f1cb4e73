// Another program that works for this one, and is stopped when this one ends, however that happens.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace ttt::os {

class HelperProgram {
 public:
  /// `words` start with its path. It gets this process's variables, and `variables` in place of those that start with
  /// TTT_. All that it prints goes to the file `log`. Throws std::system_error.
  HelperProgram(const std::vector<std::string>& words, const std::map<std::string, std::string>& variables,
                const std::string& log);
  HelperProgram(const HelperProgram&) = delete;
  HelperProgram& operator=(const HelperProgram&) = delete;
  ~HelperProgram();

  /// Nothing while it runs, and -1 if it was killed.
  std::optional<int> exit_status();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace ttt::os
