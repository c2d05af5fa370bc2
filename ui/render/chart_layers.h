#pragma once

// Bars and heat maps as custom QCustomPlot layers. Each layer clips its own shapes to the axis rectangle,
// because Qt 6.4 writes no clip paths to SVG. Only chart_canvas.cpp includes this header, because
// qcustomplot.h is slow to compile.

#include "core/base/text.h"
#include "ui/render/chart.h"
#include "ui/render/qt_text.h"

#include <qcustomplot.h>

#include <algorithm>
#include <cmath>

namespace loewner {

inline ColorSpec getHeatMapColor(const HeatMap& heatMap, double value) {
    return {heatMap.isSigned ? ColorSpec::Diverging : ColorSpec::Sequential, value / heatMap.limit};
}

class ChartLayer : public QCPLayerable {
public:
    ChartLayer(QCPAxisRect* axisRect, const Theme& theme)
        : QCPLayerable(axisRect->parentPlot(), "main", axisRect), axisRect_(axisRect), theme_(theme) {}

protected:
    void applyDefaultAntialiasingHint(QCPPainter* painter) const override { painter->setAntialiasing(false); }

    const Theme& getTheme() const { return theme_; }

    /// QCustomPlot measures y from the last row of pixels, not from the edge below it.
    QRectF getPlotRect() const { return axisRect_->rect().translated(0, -1); }

    /// The pixel rectangle between two corners in data coordinates.
    QRectF mapFromData(QPointF corner, QPointF oppositeCorner) const {
        const auto mapPoint = [&](QPointF point) {
            return QPointF(axisRect_->axis(QCPAxis::atBottom)->coordToPixel(point.x()),
                           axisRect_->axis(QCPAxis::atLeft)->coordToPixel(point.y()));
        };
        return QRectF(mapPoint(corner), mapPoint(oppositeCorner)).normalized();
    }

    void fillClippedRect(QPainter& painter, const QRectF& box, const ColorSpec& color) const {
        if (box.intersects(getPlotRect())) {
            painter.fillRect(box & getPlotRect(), theme_.getColor(color));
        }
    }

private:
    QCPAxisRect* axisRect_;
    Theme theme_;
};

class BarLayer : public ChartLayer {
public:
    BarLayer(QCPAxisRect* axisRect, const Theme& theme, Series series)
        : ChartLayer(axisRect, theme), series_(std::move(series)) {}

protected:
    void draw(QCPPainter* painter) override {
        // In pixels. A single negative eigenvalue among hundreds must stay visible.
        constexpr double minThickness = 1.2;
        painter->setRenderHint(QPainter::Antialiasing);
        const bool isVertical = series_.shape == Series::Bars;
        const QPointF halfWidth =
            isVertical ? QPointF(series_.barWidth / 2, 0) : QPointF(0, series_.barWidth / 2);
        for (const QPointF tip : series_.points) {
            const QPointF base = isVertical ? QPointF(tip.x(), 0) : QPointF(0, tip.y());
            const QRectF bar = mapFromData(base - halfWidth, tip + halfWidth);
            const double thickness = isVertical ? bar.width() : bar.height();
            const double padding = tip == base ? 0 : std::max(0.0, minThickness - thickness) / 2;
            fillClippedRect(*painter,
                            isVertical ? bar.adjusted(-padding, 0, padding, 0)
                                       : bar.adjusted(0, -padding, 0, padding),
                            series_.color);
        }
    }

private:
    Series series_;
};

/// Paints a small matrix as rectangles, and a large one as an image without interpolation.
class HeatMapLayer : public ChartLayer {
public:
    HeatMapLayer(QCPAxisRect* axisRect, const Theme& theme, HeatMap heatMap)
        : ChartLayer(axisRect, theme), heatMap_(std::move(heatMap)) {
        if (heatMap_.matrix.size > maxVectorMatrixSize) {
            image_ = renderMatrixImage();
        }
    }

protected:
    void draw(QCPPainter* painter) override {
        if (image_.isNull()) {
            paintCells(*painter);
        } else {
            paintImage(*painter);
        }
    }

private:
    static constexpr std::size_t maxVectorMatrixSize = 50;

    /// One pixel for each entry.
    QImage renderMatrixImage() const {
        constexpr int levelsPerSign = 127;
        std::array<QRgb, 2 * levelsPerSign + 1> colorTable{};
        for (std::size_t level = 0; level < colorTable.size(); ++level) {
            const double value = heatMap_.limit * (static_cast<double>(level) / levelsPerSign - 1);
            colorTable[level] = getTheme().getColor(getHeatMapColor(heatMap_, value)).rgb();
        }
        const auto size = static_cast<int>(heatMap_.matrix.size);
        QImage image(size, size, QImage::Format_RGB32);
        std::ranges::transform(heatMap_.matrix.values, reinterpret_cast<QRgb*>(image.bits()),
                               [&](double value) {
                                   return colorTable[qRound(
                                       levelsPerSign * (std::clamp(value / heatMap_.limit, -1.0, 1.0) + 1))];
                               });
        return image;
    }

    void paintImage(QCPPainter& painter) const {
        // Document viewers interpolate images, so an exported one is upscaled to at least this many pixels.
        constexpr double minExportedSize = 1200;
        const auto size = static_cast<double>(heatMap_.matrix.size);
        const QRectF matrixRect = mapFromData({0.5, 0.5}, {size + 0.5, size + 0.5});
        const QRectF visibleRect = matrixRect & getPlotRect();
        const double upscaleFactor =
            painter.modes().testFlag(QCPPainter::pmVectorized) ? std::ceil(minExportedSize / size) : 1;
        const bool isUpscaled = upscaleFactor > 1;
        const QImage image = isUpscaled ? image_.scaled(image_.size() * upscaleFactor) : image_;
        const QRectF sourceRect =
            QTransform::fromScale(image.width() / matrixRect.width(), image.height() / matrixRect.height())
                .mapRect(visibleRect.translated(-matrixRect.topLeft()));
        painter.setRenderHint(QPainter::LosslessImageRendering);
        painter.setRenderHint(QPainter::SmoothPixmapTransform, !isUpscaled && matrixRect.width() < size);
        if (isUpscaled) {
            painter.drawImage(visibleRect, image.copy(sourceRect.toRect()));
        } else {
            painter.drawImage(visibleRect, image, sourceRect);
        }
    }

    void paintCells(QCPPainter& painter) const {
        for (std::size_t row = 0; row < heatMap_.matrix.size; ++row) {
            for (std::size_t column = 0; column < heatMap_.matrix.size; ++column) {
                const QPointF corner(static_cast<double>(column) + 0.5, static_cast<double>(row) + 0.5);
                paintCell(painter, mapFromData(corner, corner + QPointF(1, 1)), heatMap_.matrix(row, column));
            }
        }
    }

    void paintCell(QCPPainter& painter, const QRectF& cell, double value) const {
        // Adjacent cells overlap, so that no background shows between them.
        constexpr double overlap = 0.3;
        ColorSpec color = getHeatMapColor(heatMap_, value);
        QRectF filledRect = cell.adjusted(0, 0, overlap, overlap);
        if (heatMap_.isHinton) {
            color = {value < 0 ? ColorSpec::Negative : ColorSpec::Positive};
            filledRect.setSize(cell.size() * 0.94 * std::sqrt(std::abs(value) / heatMap_.limit));
            filledRect.moveCenter(cell.center());
        }
        fillClippedRect(painter, filledRect, color);

        const QFont font = getTheme().getFont(0.85);
        const QFontMetricsF metrics(font);
        if (cell.width() > metrics.horizontalAdvance("−0.0000") * 0.85 &&
            getPlotRect().adjusted(-1, -1, 1, 1).contains(cell)) {
            const QString text = formatCellValue(value);
            const bool isTextOnFill = filledRect.width() > metrics.horizontalAdvance(text);
            painter.setFont(font);
            painter.setPen(getTheme().getContrastColor(isTextOnFill ? color : ColorSpec()));
            painter.drawText(cell, Qt::AlignCenter | Qt::TextDontClip, text);
        }
    }

    /// Rounds to the third significant digit of the color limit.
    QString formatCellValue(double value) const {
        const double resolution = std::pow(10, std::floor(std::log10(heatMap_.limit)) - 2);
        return toQString(std::isnan(value) ? "–"
                                           : formatNumber(std::round(value / resolution) * resolution, 3));
    }

    HeatMap heatMap_;
    /// Null for a matrix of at most `maxVectorMatrixSize` rows.
    QImage image_;
};

/// The color scale of a heat map, in its own axis rectangle.
class ColorBarLayer : public ChartLayer {
public:
    ColorBarLayer(QCPAxisRect* axisRect, const Theme& theme, const HeatMap& heatMap)
        : ChartLayer(axisRect, theme), colorScale_{.limit = heatMap.limit, .isSigned = heatMap.isSigned} {}

protected:
    void draw(QCPPainter* painter) override {
        constexpr int bandCount = 48;
        const QRectF barRect = getPlotRect();
        const double minimum = colorScale_.isSigned ? -colorScale_.limit : 0;
        for (int band = 0; band < bandCount; ++band) {
            const double value = std::lerp(colorScale_.limit, minimum, (band + 0.5) / bandCount);
            fillClippedRect(*painter, barRect.adjusted(0, barRect.height() * band / bandCount, 0, 0),
                            getHeatMapColor(colorScale_, value));
        }
    }

private:
    /// Its matrix is empty.
    HeatMap colorScale_;
};

} // namespace loewner
