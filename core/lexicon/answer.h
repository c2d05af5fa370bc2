#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>

namespace loewner {

/// The answer to "is A a kind of B?" or "does A entail B?". In ascending order of support, so that std::min
/// gives the weakest step of a chain.
enum class Answer : std::uint8_t {
    /// There is a reason against it.
    No,
    /// Not listed, and nothing rules it out.
    Unknown,
    /// Listed only in a rare, figurative or proper-name sense.
    Depends,
    /// Not listed, and the evidence is strong.
    Probably,
    /// Listed in the ordinary senses.
    Yes,
};

/// The measure `entail` is above 0.5 exactly for these answers.
constexpr bool isAffirmative(Answer answer) {
    return answer >= Answer::Probably;
}

/// The value of the JSON key "answer".
constexpr std::string_view getAnswerName(Answer answer) {
    return std::array{"no", "unknown", "depends", "probably", "yes"}[std::to_underlying(answer)];
}

} // namespace loewner
