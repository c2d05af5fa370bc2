#pragma once

#include "core/base/registry.h"
#include "ui/render/page.h"

#include <functional>

namespace loewner {

/// A file format for figures.
struct FigureFormat {
    /// The file suffix, without the dot.
    std::string name;
    /// The name in a file dialog.
    std::string title;
    /// Returns the bytes of the file.
    std::function<std::string(std::span<const Figure>, const PageOptions&)> render;
    bool usesFonts = true;

    static const Registry<FigureFormat>& getRegistry();
};

/// Selects the format by the suffix of `path`. An unknown suffix is a UsageError.
const FigureFormat& getFigureFormat(const std::string& path);

/// ".pdf, .svg, .png, .tex or .csv"
std::string formatFigureSuffixes();

/// The bytes of a file in the format of `path`. Nothing is written.
std::string renderFile(std::span<const Figure> figures, const PageOptions& page, const std::string& path);

} // namespace loewner
