#include "ui/figures/figure_style.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <cmath>

namespace loewner {
namespace {

void applyZoomRange(Axis& axis, const std::optional<Range>& range, const ParameterDescriptor& descriptor) {
    if (!range) {
        return;
    }
    const auto [lower, upper] = *range;
    if (lower >= upper || !std::isfinite(upper - lower)) {
        throw UsageError("--{}: expected LOW below HIGH by a finite amount, found “{}”.", descriptor.name,
                         joinNumbers(*range, ","));
    }
    if (axis.isLogarithmic && lower <= 0) {
        throw UsageError("--{}: expected positive bounds on a logarithmic axis, found “{}”.", descriptor.name,
                         joinNumbers(*range, ","));
    }
    axis.range = range;
}

} // namespace

const ParameterSchema<FigureStyleOptions>& FigureStyleOptions::getSchema() {
    static const ParameterSchema<FigureStyleOptions> schema{
        {&FigureStyleOptions::colorIndices,
         {.name = "colours",
          .valueName = "LIST",
          .label = "Colours",
          .help = "The palette index of each word, from 0",
          .minimum = 0}},
        {&FigureStyleOptions::xRange,
         {.name = "x-range",
          .valueName = "LOW,HIGH",
          .label = "X range",
          .help = "The range of a chart's x axis"}},
        {&FigureStyleOptions::yRange,
         {.name = "y-range",
          .valueName = "LOW,HIGH",
          .label = "Y range",
          .help = "The range of a chart's y axis"}},
    };
    return schema;
}

ColorSpec FigureStyleOptions::getWordColor(std::size_t argumentIndex) const {
    return {ColorSpec::Word, argumentIndex < colorIndices.size() ? colorIndices[argumentIndex]
                                                                 : static_cast<double>(argumentIndex)};
}

void applyZoom(Figure& figure) {
    const auto style = figure.spec.parameters.parse<FigureStyleOptions>();
    for (Panel& panel : figure.panels) {
        if (Chart* chart = std::get_if<Chart>(&panel.content)) {
            applyZoomRange(chart->x, style.xRange, getDescriptor(&FigureStyleOptions::xRange));
            applyZoomRange(chart->y, style.yRange, getDescriptor(&FigureStyleOptions::yRange));
        }
    }
}

} // namespace loewner
