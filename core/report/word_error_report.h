#pragma once

#include "core/base/error.h"
#include "core/base/text.h"

namespace loewner {

/// `error` followed by the lines of formatReadReports, since a skipped row may be its cause.
inline WordError appendReadReports(const WordError& error, std::span<const std::string> readReports) {
    return WordError("{}{}{}", error.what(), readReports.empty() ? "" : "\n", joinStrings(readReports, "\n"));
}

} // namespace loewner
