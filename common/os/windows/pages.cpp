#include "common/os/pages.hpp"

#include <new>

#include "common/os/windows/win32.hpp"

namespace ttt::os {

void FreePages::operator()(void* pages) const { VirtualFree(pages, 0, MEM_RELEASE); }

Pages zeroed_pages(std::size_t bytes) {
  void* pages = VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
  if (pages == nullptr) throw std::bad_alloc();
  return {pages, FreePages{bytes}};
}

}  // namespace ttt::os
