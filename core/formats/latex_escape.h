#pragma once

#include <functional>
#include <string>

namespace loewner {

/// Returns the LaTeX code for a run of non-ASCII words that TeX's base fonts cannot typeset.
using LatexFallback = std::function<std::string(std::string_view run)>;

/// LaTeX code that typesets `text` literally, under pdflatex and without any package. It covers the Latin,
/// Greek and Cyrillic alphabets and common symbols. A control character becomes a space.
std::string escapeLatex(std::string_view text, const LatexFallback& formatUnsupportedRun);

/// The macro definitions that must precede `code`, which contains results of escapeLatex. Often empty.
std::string formatLatexDefinitions(std::string_view code);

} // namespace loewner
