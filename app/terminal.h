#pragma once

#include "core/base/task_context.h"

#include <QJsonObject>

namespace loewner {

/// Prints the progress of slow stages to standard error.
TaskContext createTerminalContext();

/// To standard output. A failed write is an Error.
void printOutput(std::string_view text);
/// To standard output, as one line.
void printJson(const QJsonObject& object);
/// To standard error.
void printDiagnostic(std::string_view line);

} // namespace loewner
