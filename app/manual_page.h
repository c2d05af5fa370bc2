#pragma once

#include <string>

namespace loewner {

/// loewner(1) in roff, from the command registry.
std::string generateManualPage();

} // namespace loewner
