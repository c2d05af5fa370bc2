#pragma once

#include <format>
#include <stdexcept>

namespace loewner {

/// Invalid input. The message is one line for the user, and names the cause.
class Error : public std::runtime_error {
public:
    template <typename... Arguments>
    explicit Error(std::format_string<Arguments...> message, Arguments&&... arguments)
        : std::runtime_error(std::format(message, std::forward<Arguments>(arguments)...)) {}
};

/// An invalid command or option, as opposed to invalid data.
class UsageError : public Error {
public:
    using Error::Error;
};

/// A word is unknown or has no operator. The read reports of the model's inputs are displayed with it.
class WordError : public Error {
public:
    using Error::Error;
};

/// The user-facing message of any exception.
inline const char* getErrorMessage(const std::exception& error) {
    return dynamic_cast<const std::bad_alloc*>(&error) ? "There is not enough memory for this operation."
                                                       : error.what();
}

} // namespace loewner
