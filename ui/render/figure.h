#pragma once

#include "core/formats/result_table.h"
#include "core/project/project.h"
#include "ui/render/chart.h"
#include "ui/render/drawing.h"

#include <memory>
#include <variant>

namespace loewner {

struct Panel {
    std::variant<Chart, Drawing> content;
    std::string title;
};

struct LegendEntry {
    enum Swatch : std::uint8_t { Line, Block, Gradient };

    std::string text;
    ColorSpec color;
    Swatch swatch = Block;
    /// The Series::pattern of a Line swatch.
    int pattern = Series::solidPattern;
};

inline std::shared_ptr<ResultTable> shareTable(ResultTable table) {
    return std::make_shared<ResultTable>(std::move(table));
}

/// A figure as plain data. It can be built on any thread, and the same code renders it to the screen and to
/// a file.
struct Figure {
    /// The inputs from which the figure can be rebuilt.
    FigureSpec spec;
    std::string title;
    std::vector<Panel> panels;
    std::vector<LegendEntry> legend;
    std::string caption;
    /// The plotted values. The table can be large, so copies of the figure share it.
    std::shared_ptr<ResultTable> data = shareTable({});
};

} // namespace loewner
