#pragma once

#include "app/invocation.h"

namespace loewner {

/// Runs the event loop of an existing QApplication, and returns the exit status.
int runWindow(const Invocation& invocation);

} // namespace loewner
