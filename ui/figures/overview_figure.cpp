#include "ui/figures/overview_figure.h"

#include "core/base/text.h"
#include "core/hierarchy/icicle.h"
#include "ui/figures/figure_style.h"

#include <algorithm>
#include <format>

namespace loewner {
namespace {

Element buildIcicleCellElement(const IcicleCell& cell, const ColorSpec& fillColor) {
    constexpr double plotWidth = 860;
    constexpr double levelHeight = 27;
    constexpr double minCellWidth = 2;
    constexpr double minElidedCellWidth = 34;
    constexpr double textSize = 0.88;
    const QRectF box(plotWidth * cell.start, levelHeight * cell.level,
                     std::max(plotWidth * cell.width - 1, minCellWidth), levelHeight - 1.5);
    Element element{.id = {ElementKind::Node, cell.id},
                    .tooltip = std::format("{}, {}", cell.id, formatCount(cell.size, "lemma")),
                    .shapes = {{.path = buildRoundedRectPath(box, 2), .fill = fillColor}},
                    .isSelectable = true};
    const double maxTextWidth = box.width() - 4;
    if (box.width() > minElidedCellWidth || measureTextWidth(cell.title, textSize) < maxTextWidth) {
        element.labels.push_back({.box = box,
                                  .text = elideText(cell.title, maxTextWidth, textSize),
                                  .relativeSize = textSize,
                                  .background = fillColor});
    }
    return element;
}

} // namespace

const ParameterSchema<OverviewFigureOptions>& OverviewFigureOptions::getSchema() {
    static const ParameterSchema<OverviewFigureOptions> schema{
        {&OverviewFigureOptions::root,
         {.name = "root",
          .valueName = "WORD",
          .label = "Top of the subtree",
          .help = "The root of the subtree"}},
    };
    return schema;
}

Figure buildOverviewFigure(const Model& model, const FigureSpec& spec, const TaskContext& context) {
    const std::string rootText = spec.parameters.parse<OverviewFigureOptions>().root;
    const std::optional<Term> root =
        rootText.empty() ? std::nullopt : std::optional(parseTerm(model, rootText));
    const ColorSpec pathColor = spec.parameters.parse<FigureStyleOptions>().getWordColor(0);
    std::vector<IcicleCell> cells = buildIcicle(model, parseTerm(model, spec.arguments[0]), root, context);
    Figure figure{.spec = spec,
                  .title = std::format("Everything under “{}”", cells.front().title),
                  .caption = "Width is the number of instances.",
                  .data = shareTable({{"synset", "level", "lemmas"}})};

    // The path is painted last, because a cell of the minimum width overlaps its neighbors.
    std::ranges::stable_partition(cells, [](const IcicleCell& cell) { return !cell.isOnPath; });
    Drawing drawing;
    std::vector<std::string> pathTitles;
    for (const IcicleCell& cell : cells) {
        drawing.elements.push_back(
            buildIcicleCellElement(cell, cell.isOnPath ? pathColor : ColorSpec{ColorSpec::Muted, 0, 0.2}));
        figure.data->rows.push_back(
            {cell.id, static_cast<double>(cell.level), static_cast<double>(cell.size)});
        if (cell.isOnPath) {
            pathTitles.push_back(cell.title);
        }
    }
    if (!pathTitles.empty()) {
        figure.legend.push_back({"the way to " + pathTitles.back(), pathColor});
        figure.caption += " " + joinStrings(pathTitles, " › ");
    }
    figure.panels.push_back({std::move(drawing)});
    return figure;
}

FigureKind createOverviewFigureKind() {
    return {.name = "overview",
            .argumentNames = {"WORD"},
            .summary = "the position of a word in the whole hierarchy",
            .descriptors = getDescriptors<OverviewFigureOptions>(),
            .build = [](const ModelPtr& model, const FigureSpec& spec, const TaskContext& context) {
                return buildOverviewFigure(*model, spec, context);
            }};
}

} // namespace loewner
