#include "ui/render/figure_layout.h"

#include "ui/render/text_fonts.h"

#include <QFontMetricsF>
#include <QPainter>

#include <algorithm>
#include <ranges>

namespace loewner {
namespace {

/// Multiples of Theme::textSize.
constexpr double figureTitleTextSize = 1.08;
constexpr double figureCaptionTextSize = 0.92;

constexpr double decorationSpacing = 6;
constexpr int wrappedTextFlags = Qt::AlignLeft | Qt::AlignTop | Qt::TextWordWrap;

/// Includes the spacing below the text. Zero for empty text.
double measureWrappedTextHeight(const std::string& text, const QFont& font, double width) {
    if (text.empty()) {
        return 0;
    }
    const QRectF unboundedRect(0, 0, width, 1e5);
    return QFontMetricsF(adaptFontToText(font, text))
               .boundingRect(unboundedRect, wrappedTextFlags, toLeftToRightText(text))
               .height() +
           decorationSpacing / 2;
}

double getSwatchWidth(const LegendEntry& entry, const Theme& theme) {
    constexpr double lineSwatchWidth = 22;
    const double factor = entry.swatch == LegendEntry::Gradient ? 2.5
                          : entry.swatch == LegendEntry::Block  ? 0.55
                                                                : 1;
    return lineSwatchWidth * theme.scale * factor;
}

void paintSwatch(QPainter& painter, const LegendEntry& entry, const QRectF& box, const Theme& theme) {
    if (entry.swatch == LegendEntry::Line) {
        painter.setPen(
            QPen(theme.getColor(entry.color), 2 * theme.scale, getPenStyle(entry.pattern), Qt::FlatCap));
        painter.drawLine(QPointF(box.left(), box.center().y()), QPointF(box.right(), box.center().y()));
        return;
    }
    const bool isGradient = entry.swatch == LegendEntry::Gradient;
    const int bandCount = isGradient ? 16 : 1;
    const double inset = box.height() * 0.2;
    for (int band = 0; band < bandCount; ++band) {
        const ColorSpec color =
            isGradient ? ColorSpec{entry.color.role, band / (bandCount - 1.0)} : entry.color;
        const double left = box.left() + box.width() * band / bandCount;
        painter.fillRect(QRectF(QPointF(left, box.top() + inset), QPointF(box.right(), box.bottom() - inset)),
                         theme.getColor(color));
    }
}

/// `columnCount` divides `panelCount`.
QSizeF computePanelCellSize(QSizeF gridSize, int panelCount, int columnCount) {
    const int rowCount = panelCount / columnCount;
    return {gridSize.width() / columnCount, gridSize.height() / rowCount};
}

/// The divisor of `panelCount` that maximizes the shorter side of a cell.
int computePanelColumnCount(QSizeF gridSize, int panelCount) {
    const auto computeShorterSide = [&](int columnCount) {
        const QSizeF cellSize = computePanelCellSize(gridSize, panelCount, columnCount);
        return std::min(cellSize.width(), cellSize.height());
    };
    int bestCount = 1;
    for (int columnCount = 2; columnCount <= panelCount; ++columnCount) {
        if (panelCount % columnCount == 0 &&
            computeShorterSide(columnCount) > computeShorterSide(bestCount)) {
            bestCount = columnCount;
        }
    }
    return bestCount;
}

} // namespace

FigureLayout::FigureLayout(const Figure& figure, const QRectF& area, const Theme& theme,
                           double titleRightMargin)
    : figure_(figure), theme_(theme) {
    const double titleWidth = area.width() - titleRightMargin;
    const double titleHeight =
        measureWrappedTextHeight(figure.title, theme.getFont(figureTitleTextSize, true), titleWidth);
    titleRect_ = {area.topLeft(), QSizeF(titleWidth, titleHeight)};

    const QFont captionFont = theme.getFont(figureCaptionTextSize);
    const double captionHeight = measureWrappedTextHeight(figure.caption, captionFont, area.width());
    captionRect_ = {area.left(), area.bottom() - captionHeight, area.width(), captionHeight};

    const double lineHeight = QFontMetricsF(captionFont).height() + 2;
    const double legendBottom = layOutLegend(area, lineHeight);
    layOutPanels(QRectF(QPointF(area.left(), legendBottom + decorationSpacing / 2),
                        captionRect_.topRight() - QPointF(0, decorationSpacing / 2)),
                 lineHeight);
}

double FigureLayout::layOutLegend(const QRectF& area, double lineHeight) {
    QPointF position = titleRect_.bottomLeft();
    for (const LegendEntry& entry : figure_.legend) {
        const QFontMetricsF metrics(adaptFontToText(theme_.getFont(figureCaptionTextSize), entry.text));
        const double width =
            std::min(area.width(), getSwatchWidth(entry, theme_) + decorationSpacing +
                                       metrics.horizontalAdvance(toLeftToRightText(entry.text)) + 1);
        if (position.x() + width > area.right() && position.x() > area.left()) {
            position = {area.left(), position.y() + lineHeight};
        }
        legendRects_.emplace_back(position, QSizeF(width, lineHeight));
        position.rx() += width + 2.5 * decorationSpacing;
    }
    return position.y() + (legendRects_.empty() ? 0 : lineHeight);
}

void FigureLayout::layOutPanels(const QRectF& area, double titleHeight) {
    const auto panelCount = static_cast<int>(figure_.panels.size());
    const int columnCount = computePanelColumnCount(area.size(), panelCount);
    for (int index = 0; index < panelCount; ++index) {
        const int row = index / columnCount;
        const int column = index % columnCount;
        const QSizeF cellSize = computePanelCellSize(area.size(), panelCount, columnCount);
        const QRectF cell(area.topLeft() + QPointF(column * cellSize.width(), row * cellSize.height()),
                          cellSize);
        panelRects_.push_back(cell.adjusted(0, figure_.panels[index].title.empty() ? 0 : titleHeight, 0, 0));
    }
}

void FigureLayout::paintDecorations(QPainter& painter) const {
    const QColor textColor = theme_.getColor({ColorSpec::Text});
    painter.setPen(textColor);
    painter.setFont(adaptFontToText(theme_.getFont(figureTitleTextSize, true), figure_.title));
    painter.drawText(titleRect_, wrappedTextFlags | Qt::TextDontClip, toLeftToRightText(figure_.title));

    const QFont captionFont = theme_.getFont(figureCaptionTextSize);
    const QFontMetricsF metrics(captionFont);
    const auto paintElidedText = [&](const QRectF& box, Qt::Alignment alignment, const std::string& text) {
        const QFont font = adaptFontToText(captionFont, text);
        painter.setFont(font);
        painter.setPen(textColor);
        painter.drawText(
            box, static_cast<int>(alignment) | Qt::TextDontClip,
            QFontMetricsF(font).elidedText(toLeftToRightText(text), Qt::ElideRight, box.width()));
    };
    for (const auto& [panel, box] : std::views::zip(figure_.panels, panelRects_)) {
        paintElidedText({box.topLeft() - QPointF(0, metrics.height()), box.topRight()}, Qt::AlignCenter,
                        panel.title);
    }
    for (const auto& [entry, box] : std::views::zip(figure_.legend, legendRects_)) {
        const double swatchWidth = getSwatchWidth(entry, theme_);
        paintSwatch(painter, entry, {box.topLeft(), QSizeF(swatchWidth, box.height())}, theme_);
        paintElidedText(box.adjusted(swatchWidth + decorationSpacing, 0, 0, 0), Qt::AlignVCenter, entry.text);
    }
    painter.setFont(adaptFontToText(captionFont, figure_.caption));
    painter.setPen(theme_.getColor({ColorSpec::Muted}));
    painter.drawText(captionRect_, wrappedTextFlags | Qt::TextDontClip, toLeftToRightText(figure_.caption));
}

} // namespace loewner
