#pragma once

#include "ui/render/page.h"

namespace loewner {

/// One tikzpicture for each figure, for \input: pgfplots for a chart, and plain TikZ for a drawing. A heat
/// map is a UsageError.
std::string renderLatex(std::span<const Figure> figures, const PageOptions& page);

} // namespace loewner
