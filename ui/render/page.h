#pragma once

// The layout and painting of figures on a page, always in the light theme on white. These functions run on
// any thread, provided that the GUI thread is not blocked: it lays out the charts.

#include "core/base/parameter_schema.h"
#include "ui/render/figure.h"

#include <QImage>

#include <span>

namespace loewner {

inline constexpr double mmPerInch = 25.4;

struct PageOptions {
    /// If absent, a dimension is computed from the figures.
    std::optional<double> widthMm;
    std::optional<double> heightMm;
    int dpi = 300;
    double fontPoints = 8;
    /// Replaces the title of a single figure, or is the heading of several. "-" removes the title.
    std::string title;
    /// The provenance of the figures, for the file's metadata. It is not a parameter.
    std::string description;

    static const ParameterSchema<PageOptions>& getSchema();
};

/// Several figures become the subfigures (a), (b), (c) of one page.
QSizeF computePageSizeMm(std::span<const Figure> figures, const PageOptions& page);

/// The page width, divided by the number of columns of subfigures.
double computeSubfigureWidthMm(std::span<const Figure> figures, const PageOptions& page);

/// Copies the figures, with the prefixes (a), (b), (c) if there are several, and with `pageTitle` otherwise.
std::vector<Figure> applyPageTitles(std::span<const Figure> figures, const std::string& pageTitle);

/// `area` is in drawing units.
void paintFigures(QPainter& painter, const QRectF& area, std::span<const Figure> figures,
                  const std::string& pageTitle);

/// `device` must have the size that computePageSizeMm returns.
void paintPage(QPaintDevice& device, double dotsPerMm, std::span<const Figure> figures,
               const PageOptions& page);

QImage renderImage(std::span<const Figure> figures, const PageOptions& page);

} // namespace loewner
