#pragma once

#include <string>

namespace loewner {

/// A script for bash-completion, from the command registry.
std::string generateBashCompletion();

} // namespace loewner
