// The server's counts, in Prometheus's text format.
#pragma once

#include <fmt/core.h>

#include "server/net/loop.hpp"

namespace ttt::server {

inline std::string metrics_text(const Loop& loop, const ConnectionLimiter& limiter) {
  std::string text;
  const auto heading = [&](std::string_view name, std::string_view type, std::string_view help) {
    text += fmt::format("# HELP ttt_{0} {2}\n# TYPE ttt_{0} {1}\n", name, type, help);
  };
  const auto single = [&](std::string_view name, std::string_view type, std::string_view help, std::uint64_t value) {
    heading(name, type, help);
    text += fmt::format("ttt_{} {}\n", name, value);
  };
  const Tally& tally = loop.hub().tally();
  single("connections", "gauge", "Open connections of every kind.", limiter.open());
  single("games_running", "gauge", "Games that have not ended.", loop.hub().running_games());
  single("games_started_total", "counter", "Games started.", tally.games_started);
  single("games_finished_total", "counter", "Games ended, however they did.", tally.games_finished);
  single("moves_total", "counter", "Moves accepted.", tally.moves);

  heading("refusals_total", "counter", "Errors sent to clients, by code.");
  for (std::size_t code = 0; code < static_cast<std::size_t>(ErrorCode::other); ++code)
    text += fmt::format("ttt_refusals_total{{code=\"{}\"}} {}\n", words(ErrorCode{})[code], tally.refusals[code]);

  const auto histogram = [&](std::string_view name, std::string_view help, const Histogram& times) {
    heading(name, "histogram", help);
    std::uint64_t so_far = 0;
    for (std::size_t bucket = 0; bucket < times.counts.size(); ++bucket) {
      so_far += times.counts[bucket];
      const auto bound = bucket < Histogram::bounds.size() ? fmt::format("{}", Histogram::bounds[bucket]) : "+Inf";
      text += fmt::format("ttt_{}_bucket{{le=\"{}\"}} {}\n", name, bound, so_far);
    }
    text += fmt::format("ttt_{0}_sum {1}\nttt_{0}_count {2}\n", name, times.seconds, so_far);
  };
  histogram("commit_duration_seconds", "Time taken to store a batch.", loop.commit_times());
  histogram("batch_duration_seconds", "Time taken over a whole batch, from reading to sending.", loop.batch_times());
  heading("longest_batch_seconds", "gauge", "The longest batch since the server started.");
  return text + fmt::format("ttt_longest_batch_seconds {}\n", loop.batch_times().longest);
}

}  // namespace ttt::server
