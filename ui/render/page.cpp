#include "ui/render/page.h"

#include "core/base/error.h"
#include "ui/render/chart_canvas.h"
#include "ui/render/figure_layout.h"
#include "ui/render/qt_text.h"
#include "ui/render/text_fonts.h"

#include <QFontDatabase>
#include <QPainter>

#include <algorithm>
#include <cmath>
#include <format>
#include <ranges>

namespace loewner {
namespace {

// In drawing units.
constexpr double pageMargin = 4;
constexpr double subfigureSpacing = 14;

constexpr std::string_view suppressedPageTitle = "-";

/// Drawing units are scaled so that Theme::textSize has the page's font size.
double computeUnitsPerMm(const PageOptions& page) {
    constexpr double pointsPerInch = 72;
    return Theme::textSize / page.fontPoints * pointsPerInch / mmPerInch;
}

/// At most three columns, and two for four figures. `width` is in drawing units.
std::size_t computeSubfigureColumnCount(std::size_t figureCount, double width) {
    constexpr double minColumnWidth = 230;
    const std::size_t maxColumnCount = figureCount == 4 ? 2 : std::min(figureCount, 3UZ);
    return std::clamp(static_cast<std::size_t>(width / minColumnWidth), 1UZ, maxColumnCount);
}

/// Only a page of several figures has a heading.
double getPageHeadingHeight(std::size_t figureCount, const std::string& pageTitle) {
    return figureCount > 1 && !pageTitle.empty() && pageTitle != suppressedPageTitle ? 24 : 0;
}

double computePreferredWidth(const Figure& figure) {
    constexpr double minDrawingWidth = 360;
    constexpr double chartWidth = 540;
    const auto* drawing = std::get_if<Drawing>(&figure.panels.front().content);
    return drawing ? std::max(minDrawingWidth, drawing->computeBounds().width()) : chartWidth;
}

double computePreferredHeight(const Figure& figure, double width) {
    constexpr double unboundedHeight = 1e4;
    const FigureLayout layout(figure, {0, 0, width, unboundedHeight}, Theme());
    const double decorationHeight =
        layout.getPanelRects().front().top() + unboundedHeight - layout.getPanelRects().back().bottom();
    const auto& content = figure.panels.front().content;
    if (const auto* drawing = std::get_if<Drawing>(&content)) {
        const QRectF bounds = drawing->computeBounds();
        return decorationHeight + bounds.height() * std::min(1.0, width / bounds.width());
    }
    const auto& chart = std::get<Chart>(content);
    const double heightForTicks = 60 + 22.0 * static_cast<double>(chart.heatMap ? 0 : chart.y.ticks.size());
    const double aspectRatio = chart.heatMap || chart.hasEqualScales ? 0.85 : 0.58;
    return decorationHeight + std::max(heightForTicks, width * aspectRatio);
}

/// Centers the drawing in `area`, and scales it down if it does not fit.
void paintFittedDrawing(QPainter& painter, const QRectF& area, const Drawing& drawing) {
    const QRectF bounds = drawing.computeBounds();
    const double scale = std::min({1.0, area.width() / bounds.width(), area.height() / bounds.height()});
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(area.center());
    painter.scale(scale, scale);
    painter.translate(-bounds.center());
    for (const Element& element : drawing.elements) {
        paintElement(painter, element, Theme());
    }
    painter.restore();
}

void paintSubfigure(QPainter& painter, const QRectF& area, const Figure& figure) {
    constexpr double minChartSide = 70;
    constexpr double minDrawingSide = 10;
    const FigureLayout layout(figure, area, Theme());
    for (const auto& [panel, panelRect] : std::views::zip(figure.panels, layout.getPanelRects())) {
        const auto* chart = std::get_if<Chart>(&panel.content);
        if (std::min(panelRect.width(), panelRect.height()) < (chart ? minChartSide : minDrawingSide)) {
            throw Error("The page is too small for this figure. Increase its width or height, or reduce the "
                        "font size.");
        }
        if (chart) {
            ChartCanvas::paintChart(painter, panelRect, *chart, Theme());
        } else {
            paintFittedDrawing(painter, panelRect, std::get<Drawing>(panel.content));
        }
    }
    layout.paintDecorations(painter);
}

} // namespace

const ParameterSchema<PageOptions>& PageOptions::getSchema() {
    static const ParameterSchema<PageOptions> schema{
        {&PageOptions::widthMm,
         {.name = "width",
          .valueName = "MM",
          .label = "Width",
          .help = "The page width; by default computed from the figure",
          .minimum = 30,
          .maximum = 2000}},
        {&PageOptions::heightMm,
         {.name = "height",
          .valueName = "MM",
          .label = "Height",
          .help = "The page height; by default computed from the figure",
          .minimum = 30,
          .maximum = 2000}},
        {&PageOptions::dpi,
         {.name = "dpi",
          .valueName = "N",
          .label = "Resolution",
          .help = "The resolution of a PNG",
          .minimum = 30,
          .maximum = 2400}},
        {&PageOptions::fontPoints,
         {.name = "font-size",
          .valueName = "PT",
          .label = "Font size",
          .help = "The size of body text",
          .minimum = 3,
          .maximum = 72}},
        {&PageOptions::title,
         {.name = "title",
          .valueName = "TEXT",
          .label = "Title",
          .help = "Replaces the figure's title; - for none"}},
    };
    return schema;
}

QSizeF computePageSizeMm(std::span<const Figure> figures, const PageOptions& page) {
    constexpr double multiFigureWidthFactor = 1.45;
    const double unitsPerMm = computeUnitsPerMm(page);
    double contentWidth = 0;
    if (page.widthMm) {
        contentWidth = *page.widthMm * unitsPerMm - 2 * pageMargin;
    } else {
        for (const Figure& figure : figures) {
            contentWidth = std::max(contentWidth, computePreferredWidth(figure));
        }
        contentWidth *= figures.size() > 1 ? multiFigureWidthFactor : 1;
    }

    const auto columnCount = static_cast<double>(computeSubfigureColumnCount(figures.size(), contentWidth));
    const double rowCount = std::ceil(static_cast<double>(figures.size()) / columnCount);
    const double columnWidth = (contentWidth + subfigureSpacing) / columnCount - subfigureSpacing;
    double rowHeight = 0;
    for (const Figure& figure : applyPageTitles(figures, page.title)) {
        rowHeight = std::max(rowHeight, computePreferredHeight(figure, columnWidth));
    }
    const double contentHeight = (rowHeight + subfigureSpacing) * rowCount - subfigureSpacing +
                                 getPageHeadingHeight(figures.size(), page.title);
    return {page.widthMm.value_or(std::ceil((contentWidth + 2 * pageMargin) / unitsPerMm)),
            page.heightMm.value_or(std::ceil((contentHeight + 2 * pageMargin) / unitsPerMm))};
}

double computeSubfigureWidthMm(std::span<const Figure> figures, const PageOptions& page) {
    const double widthMm = computePageSizeMm(figures, page).width();
    return widthMm / static_cast<double>(
                         computeSubfigureColumnCount(figures.size(), widthMm * computeUnitsPerMm(page)));
}

std::vector<Figure> applyPageTitles(std::span<const Figure> figures, const std::string& pageTitle) {
    std::vector<Figure> titledFigures(figures.begin(), figures.end());
    if (figures.size() > 1) {
        for (std::size_t index = 0; index < figures.size(); ++index) {
            titledFigures[index].title =
                std::format("({}) {}", static_cast<char>('a' + index % 26), figures[index].title);
        }
    } else if (!figures.empty() && !pageTitle.empty()) {
        titledFigures.front().title = pageTitle == suppressedPageTitle ? "" : pageTitle;
    }
    return titledFigures;
}

void paintFigures(QPainter& painter, const QRectF& area, std::span<const Figure> figures,
                  const std::string& pageTitle) {
    const double headingHeight = getPageHeadingHeight(figures.size(), pageTitle);
    if (headingHeight > 0) {
        painter.setFont(adaptFontToText(Theme().getFont(1.2, true), pageTitle));
        painter.setPen(Theme().getColor({ColorSpec::Text}));
        painter.drawText(
            area, Qt::AlignTop | Qt::AlignLeft,
            QFontMetricsF(painter.font()).elidedText(toQString(pageTitle), Qt::ElideRight, area.width()));
    }
    const std::size_t columnCount = computeSubfigureColumnCount(figures.size(), area.width());
    const std::size_t rowCount = (figures.size() + columnCount - 1) / columnCount;
    const QSizeF stride((area.width() + subfigureSpacing) / static_cast<double>(columnCount),
                        (area.height() - headingHeight + subfigureSpacing) / static_cast<double>(rowCount));
    const QSizeF subfigureSize = stride - QSizeF(subfigureSpacing, subfigureSpacing);
    const std::vector<Figure> titledFigures = applyPageTitles(figures, pageTitle);
    for (std::size_t index = 0; index < titledFigures.size(); ++index) {
        const std::size_t row = index / columnCount;
        const std::size_t column = index % columnCount;
        const QPointF offset(stride.width() * static_cast<double>(column),
                             headingHeight + stride.height() * static_cast<double>(row));
        paintSubfigure(painter, QRectF(area.topLeft() + offset, subfigureSize), titledFigures[index]);
    }
}

void paintPage(QPaintDevice& device, double dotsPerMm, std::span<const Figure> figures,
               const PageOptions& page) {
    if (QFontDatabase::families().isEmpty()) {
        throw Error("No font is installed, so the figure would have no text. Install fonts-dejavu-core.");
    }
    const double unitsPerMm = computeUnitsPerMm(page);
    const QRectF pageRect(QPointF(), computePageSizeMm(figures, page) * unitsPerMm);
    QPainter painter(&device);
    painter.scale(dotsPerMm / unitsPerMm, dotsPerMm / unitsPerMm);
    painter.fillRect(pageRect, Qt::white);
    paintFigures(painter, pageRect.adjusted(pageMargin, pageMargin, -pageMargin, -pageMargin), figures,
                 page.title);
}

QImage renderImage(std::span<const Figure> figures, const PageOptions& page) {
    constexpr double maxPixelCount = 200e6;
    constexpr double maxSideLength = 32000;
    const QSizeF pixelSize = computePageSizeMm(figures, page) * page.dpi / mmPerInch;
    if (pixelSize.width() * pixelSize.height() > maxPixelCount ||
        std::max(pixelSize.width(), pixelSize.height()) > maxSideLength) {
        throw Error(
            "An image of {:.0f} × {:.0f} pixels at {} dpi is too large. Reduce the resolution, or export "
            "a PDF.",
            pixelSize.width(), pixelSize.height(), page.dpi);
    }
    QImage image(pixelSize.toSize(), QImage::Format_RGB32);
    image.fill(Qt::white);
    paintPage(image, page.dpi / mmPerInch, figures, page);
    image.setDotsPerMeterX(qRound(page.dpi / mmPerInch * 1000));
    image.setDotsPerMeterY(image.dotsPerMeterX());
    image.setText("Title", toQString(figures.front().title));
    image.setText("Description", toQString(page.description));
    return image;
}

} // namespace loewner
