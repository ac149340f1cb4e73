#include "common/os/helper_program.hpp"

#include <array>

#include "common/os/windows/job.hpp"

namespace ttt::os {
namespace {

std::wstring environment_with(const std::map<std::string, std::string>& variables) {
  std::wstring block;
  const std::unique_ptr<wchar_t, decltype(&FreeEnvironmentStringsW)> own(GetEnvironmentStringsW(),
                                                                         FreeEnvironmentStringsW);
  for (std::wstring_view each = own.get(); !each.empty(); each = each.data() + each.size() + 1) {
    if (!each.starts_with(L"TTT_")) block.append(each).push_back(L'\0');
  }
  for (const auto& [name, value] : variables) block.append(to_utf16(name + '=' + value)).push_back(L'\0');
  return block;
}

}  // namespace

struct HelperProgram::Parts {
  Handle job = new_job();
  Handle process;
};

HelperProgram::HelperProgram(const std::vector<std::string>& words, const std::map<std::string, std::string>& variables,
                             const std::string& log)
    : parts_(std::make_unique<Parts>()) {
  SECURITY_ATTRIBUTES inherited{.nLength = sizeof(SECURITY_ATTRIBUTES), .bInheritHandle = TRUE};
  const auto open = [&](const std::string& path, DWORD access, DWORD creation) {
    return own(CreateFileW(to_utf16(path).c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                           &inherited, creation, 0, nullptr),
               path);
  };
  const Handle input = open("NUL", GENERIC_READ, OPEN_EXISTING);
  const Handle output = open(log, FILE_APPEND_DATA, CREATE_ALWAYS);
  const Handle errors = open(log, FILE_APPEND_DATA, OPEN_EXISTING);
  parts_->process = start_in_job({.program = words.front(), .words = words, .environment = environment_with(variables)},
                                 parts_->job.get(), {input.get(), output.get(), errors.get()});
}

HelperProgram::~HelperProgram() = default;

std::optional<int> HelperProgram::exit_status() {
  DWORD status = 0;
  if (WaitForSingleObject(parts_->process.get(), 0) != WAIT_OBJECT_0) return std::nullopt;
  GetExitCodeProcess(parts_->process.get(), &status);
  return static_cast<int>(status);
}

}  // namespace ttt::os
