// Runs plain loops with the widest vector instructions that this processor has.
#pragma once

namespace ttt::os {

#if defined(__x86_64__)

/// Whether `with_widest_vectors` uses AVX2. Tests turn it off, to compare the results.
inline bool wide_vectors = [] {
  __builtin_cpu_init();
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
}();

// `flatten` inlines all that `work` calls, so this is a second copy of it, and the only code that needs AVX2.
template <class Work>
[[gnu::target("avx2,bmi,bmi2,lzcnt,popcnt"), gnu::flatten, gnu::noinline]] auto with_avx2(const Work& work) {
  return work();
}

template <class Work>
auto with_widest_vectors(const Work& work) {
  return wide_vectors ? with_avx2(work) : work();
}

#else

inline bool wide_vectors = false;

template <class Work>
auto with_widest_vectors(const Work& work) {
  return work();
}

#endif

}  // namespace ttt::os
