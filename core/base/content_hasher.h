#pragma once

#include <xxhash.h>

#include <cstdint>
#include <memory>
#include <string_view>

namespace loewner {

/// Computes the 64-bit XXH3 hash incrementally.
class ContentHasher {
public:
    ContentHasher() { XXH3_64bits_reset(state_.get()); }

    void addBytes(std::string_view bytes) { XXH3_64bits_update(state_.get(), bytes.data(), bytes.size()); }
    std::uint64_t getHash() const { return XXH3_64bits_digest(state_.get()); }

private:
    std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state_{XXH3_createState(), XXH3_freeState};
};

} // namespace loewner
