#pragma once

// A plot with axes, as plain data.

#include "core/algebra/fwd.h"
#include "ui/render/element_id.h"
#include "ui/render/theme.h"

#include <QPointF>

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace loewner {

/// The lower bound and the upper bound.
using Range = std::array<double, 2>;

struct Axis {
    struct Tick {
        double value = 0;
        std::string label;
    };

    std::string label;
    bool isLogarithmic = false;
    bool hasIntegerTicks = false;
    bool isReversed = false;
    /// If absent, the range is fitted to the data.
    std::optional<Range> range;
    /// If empty, the ticks are generated from the range.
    std::vector<Tick> ticks;
};

struct Series {
    enum Shape : std::uint8_t { Bars, HorizontalBars, Line, Points, Area };

    // Values of `pattern`. Non-negative values repeat with the period `patternCount`.
    static constexpr int noOutline = -1;
    static constexpr int solidPattern = 0;
    static constexpr int dashedPattern = 1;
    static constexpr int dottedPattern = 2;
    static constexpr int patternCount = 4;

    Shape shape = Line;
    ColorSpec color;
    /// A NaN coordinate breaks a line.
    std::vector<QPointF> points;
    /// Selects the dash style and the marker shape, which distinguish series in grayscale.
    int pattern = solidPattern;
    bool hasMarkers = false;
    /// In data units.
    double barWidth = 0.8;
    /// One for each point, or empty.
    std::vector<std::string> tooltips;
    /// One for each point, or empty.
    std::vector<ElementId> ids;
    bool isDraggable = false;

    bool isBarSeries() const { return shape == Bars || shape == HorizontalBars; }
};

/// The cell (row, column) is centered on x = column + 1, y = row + 1, and is an ElementKind::MatrixCell.
struct HeatMap {
    DenseSquareMatrix matrix;
    /// The color scale spans [−limit, limit] if `isSigned`, and [0, limit] otherwise.
    double limit = 1;
    bool isSigned = true;
    /// Encodes each magnitude as the area of a square, instead of a color.
    bool isHinton = false;
};

struct Chart {
    struct Annotation {
        QPointF position;
        std::string text;
        ColorSpec color;
    };

    Axis x;
    Axis y;
    std::vector<Series> series;
    std::optional<HeatMap> heatMap;
    std::vector<Annotation> annotations;
    /// Whether one data unit has the same length on both axes.
    bool hasEqualScales = false;
};

/// The explicit range of the axis, or else the padded extent of the data.
Range computeAxisRange(const Chart& chart, Qt::Orientation orientation);

/// The dash style of a Series::pattern.
Qt::PenStyle getPenStyle(int pattern);

} // namespace loewner
