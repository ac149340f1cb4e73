// What the headings of class lists mean, in the languages and the school systems that write them.
#pragma once

#include <cstdint>
#include <string_view>

namespace ttt::sheets {

enum class Holds : std::uint8_t {
  unknown,
  // Names, or parts of them.
  full_name,
  surname_first,  ///< A full name, as "Voss, Ida".
  name,           ///< A full name alone, but the missing half beside a given name or a surname.
  person,         ///< "Student": a name, or perhaps a number.
  given_name,
  preferred_name,  ///< A given name if nothing better goes with the surname.
  surname,
  second_surname,
  surname_prefix,  ///< The Dutch "van der".
  // Not names.
  identifier,
  email,
  role_or_status,
  other,
};

struct Heading {
  Holds holds = Holds::unknown;
  int rank = 0;                 ///< Of two columns that hold the same, the one with the lower rank is read.
  bool may_be_a_pupil = false;  ///< Pupils are called Player, Last, Schüler and Žák.
  bool may_be_a_role = false;   ///< A column of roles says "Student" in each pupil's row.

  bool is_known() const { return holds != Holds::unknown; }
  bool is_half_a_name() const { return holds == Holds::given_name || holds == Holds::surname; }
  bool is_about_names() const { return holds >= Holds::full_name && holds <= Holds::surname_prefix; }
};

Heading heading_in(std::string_view cell);

}  // namespace ttt::sheets
