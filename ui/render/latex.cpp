#include "ui/render/latex.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/formats/latex_escape.h"
#include "core/formats/text_safety.h"
#include "ui/render/chart_clipping.h"
#include "ui/render/qt_text.h"
#include "ui/render/text_fonts.h"

#include <QFontMetricsF>

#include <algorithm>
#include <format>
#include <utility>

namespace loewner {
namespace {

constexpr std::string_view glyphOutlineMacro = R"(\LoewnerOutlines)";
/// The arguments are the width and the path, in hundredths of an em.
constexpr std::string_view glyphOutlineMacroBody =
    R"(#1#2{\tikz[baseline=0pt, x=0.01em, y=-0.01em]{\useasboundingbox (0,20) rectangle (#1,-70); \fill[.] #2;}})";

std::string formatTikzPath(const QPainterPath& path) {
    // A cubic curve is three path elements: two control points, then the end point.
    constexpr std::array<std::string_view, 3> curveOperators{" .. controls ", " and ", " .. "};
    std::string code;
    std::size_t curvePointIndex = 0;
    for (int index = 0; index < path.elementCount(); ++index) {
        const QPainterPath::Element point = path.elementAt(index);
        if (point.isMoveTo() || point.isLineTo()) {
            code += point.isMoveTo() ? " " : " -- ";
        } else {
            curvePointIndex = point.isCurveTo() ? 0 : curvePointIndex + 1;
            code += curveOperators[curvePointIndex];
        }
        code += std::format("({:.2f},{:.2f})", point.x, point.y);
    }
    return code;
}

/// Draws text as the outlines of its glyphs, in the current color and font size.
std::string formatTikzOutlines(std::string_view text) {
    constexpr int unitsPerEm = 100;
    QFont font = adaptFontToText(Theme().getFont(), text);
    font.setPixelSize(unitsPerEm);
    QPainterPath path;
    path.addText(0, 0, font, toLeftToRightText(text));
    const double width = QFontMetricsF(font).horizontalAdvance(toQString(text));
    return std::format("{}{{{:.0f}}}{{{}}}", glyphOutlineMacro, width, formatTikzPath(path));
}

std::string formatFigureText(std::string_view text) {
    return escapeLatex(text, formatTikzOutlines);
}

std::string formatTikzColor(const ColorSpec& spec) {
    const QColor color = Theme().getColor(spec);
    return std::format("{{rgb,255:red,{};green,{};blue,{}}}", color.red(), color.green(), color.blue());
}

std::string formatLatexFontSize(double points) {
    return std::format("\\fontsize{{{:.1f}}}{{{:.1f}}}\\selectfont", points, 1.2 * points);
}

std::string_view getTikzDashStyle(int pattern) {
    constexpr std::array<std::string_view, Series::patternCount> styles{"solid", "dashed", "dotted",
                                                                        "dashdotted"};
    return styles[std::max(pattern, 0) % Series::patternCount];
}

std::string_view getTikzMarkName(int pattern) {
    constexpr std::array<std::string_view, Series::patternCount> names{"*", "square*", "diamond*",
                                                                       "triangle*"};
    return names[std::max(pattern, 0) % Series::patternCount];
}

std::string formatPgfplotsAxisOptions(const Chart& chart, Qt::Orientation orientation) {
    constexpr double maxUnitTickCount = 12;
    const char axisName = orientation == Qt::Horizontal ? 'x' : 'y';
    const Axis& axis = orientation == Qt::Horizontal ? chart.x : chart.y;
    const auto [minimum, maximum] = computeAxisRange(chart, orientation);
    std::string options = std::format("  {0}label={{{1}}}, {0}min={2:.8g}, {0}max={3:.8g},", axisName,
                                      formatFigureText(axis.label), minimum, maximum);
    if (axis.isLogarithmic) {
        options += std::format(" {}mode=log,", axisName);
    }
    if (axis.isReversed) {
        options += std::format(" {} dir=reverse,", axisName);
    }
    // Over a longer range, pgfplots chooses integers itself.
    if (axis.hasIntegerTicks && axis.ticks.empty() && maximum - minimum < maxUnitTickCount) {
        options += std::format(" {}tick distance=1,", axisName);
    }
    if (!axis.ticks.empty()) {
        std::vector<std::string> values;
        std::vector<std::string> labels;
        for (const auto& [value, label] : axis.ticks) {
            values.push_back(std::format("{:.8g}", value));
            labels.push_back("{" + formatFigureText(label) + "}");
        }
        options += std::format(" {0}tick={{{1}}}, {0}ticklabels={{{2}}},", axisName, joinStrings(values, ","),
                               joinStrings(labels, ","));
    }
    return options + "\n";
}

std::string formatPgfplotsStyle(const Series& series) {
    const std::string color = formatTikzColor(series.color);
    const std::string lineStyle =
        series.pattern == Series::noOutline
            ? "draw=none"
            : std::format("thick, {}, color={}", getTikzDashStyle(series.pattern), color);
    const std::string markStyle =
        std::format("mark={}, mark size=1.2pt, mark options={{solid}}", getTikzMarkName(series.pattern));
    switch (series.shape) {
    case Series::Bars:
    case Series::HorizontalBars:
        return std::format("{}, bar width={:.6f}, draw=none, fill={}",
                           series.shape == Series::Bars ? "ybar" : "xbar", series.barWidth, color);
    case Series::Line:
        return series.hasMarkers ? std::format("{}, {}", lineStyle, markStyle) : lineStyle;
    case Series::Points:
        return std::format("only marks, color={}, {}", color, markStyle);
    case Series::Area:
        return std::format("{}, fill={}, fill opacity=0.16", lineStyle, color);
    }
    std::unreachable();
}

std::string formatPgfplotsSeries(const Series& series) {
    constexpr std::size_t pointsPerLine = 5;
    if (series.points.empty()) {
        return "";
    }
    std::string code = std::format("\\addplot[forget plot, {}] coordinates {{", formatPgfplotsStyle(series));
    for (std::size_t index = 0; index < series.points.size(); ++index) {
        code += std::format("{}({:.8g},{:.8g})", index % pointsPerLine == 0 ? "\n  " : " ",
                            series.points[index].x(), series.points[index].y());
    }
    return code + "};\n";
}

/// TeX's dimensions end at 5.7 m, so the geometry is clipped to a multiple of the visible ranges. The margin
/// lets pgfplots clip the strokes, and widen one range for equal scales.
Chart clipChartForTex(const Chart& chart) {
    const auto [xMin, xMax] = computeAxisRange(chart, Qt::Horizontal);
    const auto [yMin, yMax] = computeAxisRange(chart, Qt::Vertical);
    const double equalMargin = chart.hasEqualScales ? std::max(xMax - xMin, yMax - yMin) : 0;
    const double xMargin = std::max(xMax - xMin, equalMargin);
    const double yMargin = std::max(yMax - yMin, equalMargin);
    const Range yRange = chart.y.isLogarithmic ? Range{yMin * (yMin / yMax), yMax * (yMax / yMin)}
                                               : Range{yMin - yMargin, yMax + yMargin};
    const QRectF box(QPointF(xMin - xMargin, yRange[0]), QPointF(xMax + xMargin, yRange[1]));
    Chart clippedChart = clipChart(chart, box);
    for (const Series& series : std::exchange(clippedChart.series, {})) {
        clippedChart.series.append_range(series.isBarSeries() ? clipBars(series, box) : std::vector{series});
    }
    return clippedChart;
}

std::string formatPgfplotsChart(const Figure& figure, const Chart& chart, const std::string& title,
                                double widthMm) {
    if (chart.heatMap) {
        throw UsageError("Cannot export a heat map as pgfplots. Export a PDF, and include that.");
    }
    std::string code = std::format(
        "\\begin{{axis}}[\n"
        "  width={:.0f}mm, height={:.0f}mm, axis lines*=left, tick align=outside, unbounded coords=jump,{}\n"
        "  title={{{}}}, title style={{text width={:.0f}mm, align=center}},\n"
        "  legend style={{draw=none, at={{(0.5,0)}}, anchor=north, yshift=-9mm, legend columns=2}}, "
        "legend cell align=left,\n{}{}]\n",
        widthMm, widthMm * 0.72, chart.hasEqualScales ? " axis equal," : "", formatFigureText(title),
        widthMm * 0.8, formatPgfplotsAxisOptions(chart, Qt::Horizontal),
        formatPgfplotsAxisOptions(chart, Qt::Vertical));
    const Chart clippedChart = clipChartForTex(chart);
    for (const Series& series : clippedChart.series) {
        code += formatPgfplotsSeries(series);
    }
    for (const Chart::Annotation& annotation : clippedChart.annotations) {
        const QPointF position = annotation.position;
        code += std::format("\\node[{}] at (axis cs:{:.8g},{:.8g}) {{{}}};\n",
                            position.x() > 0 ? "right" : "left", position.x(), position.y(),
                            formatFigureText(annotation.text));
    }
    for (const LegendEntry& entry : figure.legend) {
        const std::string swatchStyle = entry.swatch == LegendEntry::Line
                                            ? std::format("thick, {}", getTikzDashStyle(entry.pattern))
                                            : "line width=5pt";
        code += std::format("\\addlegendimage{{{}, color={}}}\\addlegendentry{{{}}}\n", swatchStyle,
                            formatTikzColor(entry.color), formatFigureText(entry.text));
    }
    return code + "\\end{axis}\n";
}

std::string formatTikzShape(const Shape& shape, double pointsPerUnit) {
    std::string options = std::format("line width={:.2f}pt", shape.strokeWidth * pointsPerUnit);
    if (shape.isDashed) {
        options += ", dashed";
    }
    if (shape.stroke.role != ColorSpec::None) {
        options += ", draw=" + formatTikzColor(shape.stroke);
    }
    if (shape.fill.role != ColorSpec::None) {
        options +=
            std::format(", fill={}, fill opacity={:.2f}", formatTikzColor(shape.fill), shape.fill.opacity);
    }
    return std::format("\\path[{}]{};\n", options,
                       formatTikzPath(QTransform::fromScale(pointsPerUnit, pointsPerUnit).map(shape.path)));
}

std::string formatTikzLabel(const Label& label, double pointsPerUnit) {
    std::string_view anchor = "mid";
    double x = label.box.center().x();
    if (label.alignment.testFlag(Qt::AlignLeft)) {
        anchor = "mid west";
        x = label.box.left();
    } else if (label.alignment.testFlag(Qt::AlignRight)) {
        anchor = "mid east";
        x = label.box.right();
    }
    const bool hasDarkBackground = Theme().getContrastColor(label.background) == Qt::white;
    return std::format("\\node[inner sep=0, anchor={}, text={}, font={}{}] at ({:.1f},{:.1f}) {{{}}};\n",
                       anchor, hasDarkBackground ? "white" : formatTikzColor(label.color),
                       formatLatexFontSize(Theme::textSize * label.relativeSize * pointsPerUnit),
                       label.isBold ? "\\bfseries" : "", x * pointsPerUnit,
                       label.box.center().y() * pointsPerUnit, formatFigureText(label.text));
}

/// Uses the scale that gives body text `fontPoints`, or a smaller one that fits `widthMm`.
std::string formatTikzDrawing(const Drawing& drawing, double widthMm, double fontPoints) {
    constexpr double texPointsPerMm = 72.27 / mmPerInch;
    // TeX's dimensions end at 16384 pt.
    constexpr double maxHeightPoints = 8000;
    const QRectF bounds = drawing.computeBounds();
    const double pointsPerUnit =
        std::min({fontPoints / Theme::textSize, widthMm * texPointsPerMm / bounds.width(),
                  maxHeightPoints / bounds.height()});
    std::string code = "\\begin{scope}[x=1pt, y=-1pt]\n";
    for (Element element : drawing.elements) {
        element.translate(-bounds.topLeft());
        for (const Shape& shape : element.shapes) {
            code += formatTikzShape(shape, pointsPerUnit);
        }
        for (const Label& label : element.labels) {
            code += formatTikzLabel(label, pointsPerUnit);
        }
    }
    return code + "\\end{scope}\n";
}

/// One picture for each panel.
std::string formatTikzPictures(const Figure& figure, double widthMm, const PageOptions& page) {
    const double panelWidthMm = widthMm / static_cast<double>(figure.panels.size());
    std::string code;
    for (const Panel& panel : figure.panels) {
        const auto* drawing = std::get_if<Drawing>(&panel.content);
        const std::string& title = figure.panels.size() > 1 ? panel.title : figure.title;
        code += std::format(
            "\\begin{{tikzpicture}}[font={}]\n{}\\end{{tikzpicture}}\n", formatLatexFontSize(page.fontPoints),
            drawing ? formatTikzDrawing(*drawing, panelWidthMm, page.fontPoints)
                    : formatPgfplotsChart(figure, std::get<Chart>(panel.content), title, panelWidthMm));
    }
    return code;
}

} // namespace

std::string renderLatex(std::span<const Figure> figures, const PageOptions& page) {
    const double widthMm = computeSubfigureWidthMm(figures, page);
    std::string code;
    for (const Figure& figure : applyPageTitles(figures, page.title)) {
        code += formatTikzPictures(figure, widthMm, page);
    }
    std::string definitions = formatLatexDefinitions(code);
    if (code.contains(glyphOutlineMacro)) {
        definitions += std::format("\\protected\\def{}{}%\n", glyphOutlineMacro, glyphOutlineMacroBody);
    }
    const std::string_view preamble = code.contains(R"(\begin{axis})")
                                          ? R"(\usepackage{pgfplots} and \pgfplotsset{compat=1.16})"
                                          : R"(\usepackage{tikz})";
    return std::format("% Needs {}.\n% {}\n{}{}", preamble,
                       trimWhitespace(replaceControlCharacters(page.description)), definitions, code);
}

} // namespace loewner
