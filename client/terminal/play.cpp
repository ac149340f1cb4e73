// Drives the PlayMachine, and does all of its I/O.
//
// A move goes out like this. View::read_line makes a line of the keys, PlayMachine::on_line makes an effect::Send of
// the line, and `carry_out` hands its request to Channel::send. Remote passes that to Link, which writes to the socket.
// A state comes back like this. Link reads a line, Channel::receive returns it as a Message, PlayMachine::on_incoming
// makes an effect of it, and `carry_out` hands that to View::show.
#include "client/terminal/play.hpp"

#include <fmt/core.h>

#include <iostream>
#include <random>

#include "client/terminal/play_machine.hpp"
#include "common/os/console.hpp"
#include "common/os/interrupts.hpp"
#include "common/protocol/one_of.hpp"

namespace ttt::client {
namespace {

using Wants = PlayMachine::Wants;

/// Gives the machine the next thing that it wants. If that is not there yet, it waits, but not beyond `wake_at`.
void feed(PlayMachine& machine, Channel& channel, View& view, std::optional<Instant> wake_at) {
  const Wants wants = machine.wants();
  if (wants == Wants::line_at_once) {
    machine.on_line(view.read_line().value_or(""));
    return;
  }
  // Messages come first, so that a line is never read for a prompt that is out of date.
  const Incoming arrived = wants == Wants::line ? Incoming() : channel.receive({.timeout = Millis{}});
  const Wait wait = wake_at ? view.wait().at_most(std::max(*wake_at - now(), Millis{})) : view.wait();
  if (!std::holds_alternative<std::monostate>(arrived)) {
    machine.on_incoming(arrived);
  } else if (wants == Wants::message) {
    machine.on_incoming(channel.receive({.timeout = wait.timeout}));
  } else if (const auto line = view.read_line()) {
    machine.on_line(*line);
  } else if (view.input_ended()) {
    machine.on_end_of_input();
  } else if (wants == Wants::line) {
    os::wait_until(wait.has_input, wait.timeout);
  } else {
    machine.on_incoming(channel.receive(wait));
  }
}

void carry_out(const Effects& effects, Channel& channel, View& view) {
  const Overloaded perform{
      [&](const effect::Send& send) { channel.send(send.request); },
      [&](const effect::SignOut&) { channel.sign_out(); },
      [&](const effect::Say& said) { view.say(said.text); },
      [&](const effect::Advise& advice) { view.advise(advice.lines); },
      [&](const effect::UseNotation& used) { view.use_notation(used.notation); },
      [&](const effect::CloseReview&) { view.close_review(); },
      [&](const effect::Conclude& last) { view.conclude(last.lines); },
      [&](const effect::ShowPresence& shown) { view.show(shown.presence, shown.name); },
      [&](const effect::ShowIdentity& shown) { view.show_identity(shown.text); },
      [&](const effect::PointAt& hint) { view.point_at(hint.cell); },
      [&](const effect::AskForMove&) { view.ask_for_move(); },
      [&](const effect::StartPage&) { view.start_page(); },
      [](const effect::RingBell&) {
        if (os::Console::is_terminal(os::Standard::output)) std::cout << '\a' << std::flush;
      },
      [&](const auto& message) { view.show(message); },
  };
  for (const Effect& effect : effects) effect.visit(perform);
}

std::string random_room_name() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}", random(), random());
}

}  // namespace

void play(Channel& channel, View& view, PlaySettings settings) {
  PlayMachine machine(
      std::move(settings),
      {.attended = view.attended(), .full_screen = view.is_full_screen(), .secret_room_name = random_room_name});
  std::optional<Instant> wake_at;
  while (machine.wants() != Wants::nothing) {
    feed(machine, channel, view, wake_at);
    if (os::interrupted()) machine.finish();
    wake_at = machine.on_time(now());
    view.show_actions(machine.actions());
    carry_out(machine.take_effects(), channel, view);
  }
}

}  // namespace ttt::client
