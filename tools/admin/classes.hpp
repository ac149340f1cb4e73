// What `ttt class` does: each function asks the server, and prints its answer.
#pragma once

#include "client/session/remote.hpp"
#include "tools/admin/export_file.hpp"

namespace ttt::tools {

class ClassAdmin {
 public:
  ClassAdmin(const client::Login& login, client::Output output) : server_(login), output_(output) {}

  void create(const std::string& name, const std::vector<std::string>& members);
  void list();
  void show(const std::string& name);
  /// With `only_new`, those who are members already are not added as namesakes.
  void add(const std::string& name, const std::vector<std::string>& members, bool only_new);
  void remove(const request::AtMember& member);
  void rename(const request::AtMember& member, const std::string& new_name);
  void move(const request::AtMember& member, const std::string& other_class);
  void new_code(const request::AtMember& member);
  void erase(const std::string& name);
  void ladder(const request::Ladder& request);
  void ratings(const request::Ratings& request);
  void export_term(const std::string& name, const ExportOptions& options);

 private:
  client::Remote server_;
  client::Output output_;
};

}  // namespace ttt::tools
