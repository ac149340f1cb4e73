// One value of any of many kinds, such as a request or a message. It cannot be changed, so its copies share it.
// A std::variant would do the same, but with fifty kinds it adds thousands of functions to every file that uses it.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <memory>
#include <utility>

namespace ttt {

template <class... Kinds>
class OneOf {
 public:
  template <class Kind>
    requires(std::same_as<Kind, Kinds> || ...)
  OneOf(Kind value) : index_(index_of<Kind>()), box_(static_cast<const Box*>(new BoxOf<Kind>(std::move(value)))) {}

  template <class Kind>
  bool is() const {
    return index_ == index_of<Kind>();
  }

  /// The value, or null if it is of another kind.
  template <class Kind>
  const Kind* as() const {
    return is<Kind>() ? &static_cast<const BoxOf<Kind>&>(*box_).value : nullptr;
  }

  /// Calls `visitor` with the value. It must return the same type for every kind.
  template <class Visitor>
  auto visit(const Visitor& visitor) const {
    static constexpr std::array calls{&call<Kinds, Visitor>...};
    return calls[index_](*box_, visitor);
  }

  /// Calls `visitor` with a null pointer to each kind in turn.
  static void each_kind(const auto& visitor) { (visitor(static_cast<const Kinds*>(nullptr)), ...); }

 private:
  struct Box {
    virtual ~Box() = default;
  };

  template <class Kind>
  struct BoxOf final : Box {
    explicit BoxOf(Kind&& given) : value(std::move(given)) {}
    Kind value;
  };

  template <class Kind>
  static consteval std::size_t index_of() {
    static_assert((std::same_as<Kind, Kinds> || ...), "That is not one of the kinds.");
    constexpr std::array matches{std::same_as<Kind, Kinds>...};
    return static_cast<std::size_t>(std::find(matches.begin(), matches.end(), true) - matches.begin());
  }

  template <class Kind, class Visitor>
  static auto call(const Box& box, const Visitor& visitor) {
    return visitor(static_cast<const BoxOf<Kind>&>(box).value);
  }

  std::size_t index_;
  std::shared_ptr<const Box> box_;
};

/// Makes one visitor, for a OneOf or a std::variant, out of a lambda for each kind.
template <class... Lambdas>
struct Overloaded : Lambdas... {
  using Lambdas::operator()...;
};

template <class... Lambdas>
Overloaded(Lambdas...) -> Overloaded<Lambdas...>;

}  // namespace ttt
