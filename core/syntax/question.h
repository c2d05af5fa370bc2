#pragma once

#include <array>
#include <optional>
#include <string>

namespace loewner {

/// The two words of "Is a whale a kind of fish?", "are whales fish" or "whale, fish". Returns nullopt for
/// other text.
std::optional<std::array<std::string, 2>> parseQuestion(std::string_view text);

} // namespace loewner
