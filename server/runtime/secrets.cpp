#include "server/runtime/secrets.hpp"

#include <fmt/format.h>
#include <openssl/crypto.h>
#include <openssl/rand.h>
#include <openssl/sha.h>

#include <array>
#include <stdexcept>

namespace ttt::server {

std::string random_secret() {
  std::array<unsigned char, 16> bytes{};
  if (RAND_priv_bytes(bytes.data(), bytes.size()) != 1) throw std::runtime_error("the system's random source failed");
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

std::string hash_secret(std::string_view secret) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  if (SHA256(reinterpret_cast<const unsigned char*>(secret.data()), secret.size(), digest.data()) == nullptr) {
    throw std::runtime_error("OpenSSL cannot compute SHA-256");
  }
  return {digest.begin(), digest.end()};
}

bool same_secret(std::string_view a, std::string_view b) {
  return CRYPTO_memcmp(hash_secret(a).data(), hash_secret(b).data(), SHA256_DIGEST_LENGTH) == 0;
}

}  // namespace ttt::server
