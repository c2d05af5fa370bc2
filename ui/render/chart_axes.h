#pragma once

// The styling of QCustomPlot's axes. Only chart_canvas.cpp includes this header, because qcustomplot.h is
// slow to compile.

#include "ui/render/chart.h"
#include "ui/render/qt_text.h"
#include "ui/render/text_fonts.h"

#include <qcustomplot.h>

#include <algorithm>

namespace loewner {

/// Multiples of Theme::textSize.
inline constexpr double tickLabelTextSize = 0.88;
inline constexpr double axisLabelTextSize = 0.95;

/// Tick steps of 1, 2 or 5 times a power of ten, and of at least `minStep`.
class DecimalAxisTicker : public QCPAxisTicker {
public:
    explicit DecimalAxisTicker(double minStep) : minStep_(minStep) {}

protected:
    double getTickStep(const QCPRange& range) override {
        double magnitude = 1;
        const double mantissa = getMantissa(range.size() / mTickCount, &magnitude);
        return std::max(minStep_, pickClosest(mantissa, {1, 2, 5, 10}) * magnitude);
    }

private:
    double minStep_;
};

inline QSharedPointer<QCPAxisTicker> createAxisTicker(const Axis& axis, const Theme& theme) {
    if (!axis.ticks.empty()) {
        constexpr double maxLabelWidth = 170;
        const QFontMetricsF metrics(theme.getFont(tickLabelTextSize));
        const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
        for (const auto& [value, label] : axis.ticks) {
            ticker->addTick(
                value, metrics.elidedText(toQString(label), Qt::ElideRight, maxLabelWidth * theme.scale));
        }
        return ticker;
    }
    if (axis.isLogarithmic) {
        return QSharedPointer<QCPAxisTickerLog>::create();
    }
    return QSharedPointer<DecimalAxisTicker>::create(axis.hasIntegerTicks ? 1.0 : 0.0);
}

inline void applyAxisStyle(QCPAxis& plotAxis, const Axis& axis, const Theme& theme, bool hasGrid) {
    plotAxis.setTicker(createAxisTicker(axis, theme));
    plotAxis.setScaleType(axis.isLogarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    plotAxis.setNumberFormat("gb");
    plotAxis.setNumberPrecision(axis.isLogarithmic ? 4 : 6);
    plotAxis.setRangeReversed(axis.isReversed);
    plotAxis.setSubTicks(false);
    plotAxis.setTickLength(0, qRound(4 * theme.scale));
    plotAxis.setTickLabelPadding(3);
    plotAxis.setLabelPadding(3);
    plotAxis.setPadding(2);
    plotAxis.setBasePen(QPen(theme.getColor({ColorSpec::Muted}), theme.scale));
    plotAxis.setTickPen(plotAxis.basePen());
    plotAxis.setTickLabelFont(theme.getFont(tickLabelTextSize));
    plotAxis.setTickLabelColor(theme.getColor({ColorSpec::Muted}));
    plotAxis.setLabelFont(adaptFontToText(theme.getFont(axisLabelTextSize), axis.label));
    plotAxis.setLabelColor(theme.getColor({ColorSpec::Text}));

    QCPGrid& grid = *plotAxis.grid();
    grid.setVisible(hasGrid);
    grid.setPen(QPen(theme.getColor({ColorSpec::Border, 0, 0.6}), theme.scale));
    grid.setZeroLinePen(axis.hasIntegerTicks ? QPen(Qt::NoPen)
                                             : QPen(theme.getColor({ColorSpec::Muted, 0, 0.7}), theme.scale));
}

/// Adapts the label, the tick count and the tick labels to an axis of `length` pixels.
inline void fitAxisToLength(QCPAxis& plotAxis, const Axis& axis, double length, const Theme& theme) {
    const bool isHorizontal = plotAxis.orientation() == Qt::Horizontal;
    plotAxis.setLabel(QFontMetricsF(theme.getFont(axisLabelTextSize))
                          .elidedText(toQString(axis.label), Qt::ElideRight, length));
    const double preferredTickSpacing = isHorizontal ? 85 : 50;
    plotAxis.ticker()->setTickCount(std::clamp(qRound(length / theme.scale / preferredTickSpacing), 3, 8));

    double maxLabelWidth = 0;
    std::string tickText;
    for (const Axis::Tick& tick : axis.ticks) {
        tickText += tick.label;
        maxLabelWidth =
            std::max(maxLabelWidth, measureTextWidth(tick.label, tickLabelTextSize) * theme.scale);
    }
    const double tickSpacing = length / static_cast<double>(std::max(axis.ticks.size(), 1UZ));
    plotAxis.setTickLabelRotation(isHorizontal && maxLabelWidth + 6 > tickSpacing ? -90 : 0);
    const double lineHeight = Theme::textSize * theme.scale * 1.1;
    plotAxis.setTickLabelFont(adaptFontToText(
        theme.getFont(std::clamp(tickSpacing / lineHeight, 0.4, tickLabelTextSize)), tickText));
}

inline Range getAxisRange(const QCPAxis& plotAxis) {
    return {plotAxis.range().lower, plotAxis.range().upper};
}

inline void setAxisRange(QCPAxis& plotAxis, Range range) {
    plotAxis.setRange(QCPRange(range[0], range[1]));
}

} // namespace loewner
