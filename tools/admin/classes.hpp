// `ttt class`.
#pragma once

#include "apps/ttt/options.hpp"
#include "tools/admin/export_file.hpp"
#include "tools/admin/names_given.hpp"

namespace ttt::client {

struct ClassOptions {
  std::string name;
  NamesOptions names;
  ExportOptions exported;
  std::string player;
  std::string value;  ///< A new name, or another class.
  bool bots = false;
  bool sure = false;
};

class ClassCommands {
 public:
  ClassCommands(const ServerOptions& server, const ClassOptions& options, const TermsOptions& terms, const bool& json)
      : server_(server), options_(options), terms_(terms), json_(json) {}

  void create() const;
  void list() const;
  void show() const;
  void add() const;
  void remove() const;
  void rename() const;
  void move() const;
  void new_code() const;
  void erase() const;
  void ladder() const;
  void rating() const;
  void export_term() const;

 private:
  request::AtMember member() const { return {{options_.name}, options_.player}; }
  /// Throws if the class has no member of the name that was given.
  message::Member member_in(const message::Class& school_class) const;

  const ServerOptions& server_;
  const ClassOptions& options_;
  const TermsOptions& terms_;
  const bool& json_;
};

}  // namespace ttt::client
