#include "common/os/pages.hpp"

#include <sys/mman.h>

#include <new>

namespace ttt::os {

void FreePages::operator()(void* pages) const { munmap(pages, bytes); }

Pages zeroed_pages(std::size_t bytes) {
  void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) throw std::bad_alloc();
  return {pages, FreePages{bytes}};
}

}  // namespace ttt::os
