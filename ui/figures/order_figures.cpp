#include "ui/figures/order_figures.h"

#include "core/base/text.h"
#include "core/report/power_report.h"
#include "ui/figures/figure_style.h"
#include "ui/figures/graph_shapes.h"
#include "ui/figures/matrix_figures.h"

#include <algorithm>
#include <cmath>
#include <format>

namespace loewner {
namespace {

/// Omits the sense number of a word whose lemma is unique in the matrix.
std::vector<std::string> formatOrderedWordLabels(const OrderMatrix& matrix) {
    std::vector<std::string> labels;
    for (const Term& word : matrix.words) {
        const bool isUnambiguous = std::ranges::count(matrix.words, word.getLemma(), &Term::getLemma) == 1 &&
                                   word.selectors.size() == 1 && word.excludedInstances.empty();
        labels.push_back(isUnambiguous ? formatLemma(word.getLemma()) : word.formatLabel());
    }
    return labels;
}

ResultTable buildOrderScoreTable(const OrderMatrix& matrix) {
    ResultTable table{{"lower", "upper", matrix.measure->name}};
    if (matrix.power > 1) {
        table.header.append_range(std::array{"power", "approximate"});
    }
    for (std::size_t row = 0; row < matrix.words.size(); ++row) {
        for (std::size_t column = 0; column < matrix.words.size(); ++column) {
            const double score = matrix.scores(row, column);
            table.rows.push_back({matrix.words[row].formatText(), matrix.words[column].formatText(),
                                  std::isnan(score) ? std::nullopt : std::optional(score)});
            if (matrix.power > 1) {
                table.rows.back().emplace_back(static_cast<double>(matrix.power));
                table.rows.back().emplace_back(matrix.approximate(row, column) > 0 ? "yes" : "no");
            }
        }
    }
    return table;
}

/// Empty if every score is exact.
std::string formatApproximateScoresCaption(const OrderMatrix& matrix) {
    return std::string(
        trimWhitespace(formatApproximateCount(std::ranges::count(matrix.approximate.values, 1))));
}

/// An equivalence class of the crisp order.
struct HasseNodeText {
    /// The term of its first word.
    std::string term;
    /// "a = b"
    std::string label;
};

std::vector<HasseNodeText> formatHasseNodes(const HasseDiagram& diagram, const OrderMatrix& matrix) {
    constexpr double maxLabelWidth = 260;
    const std::vector<std::string> wordLabels = formatOrderedWordLabels(matrix);
    std::vector<HasseNodeText> nodes;
    for (const std::vector<std::size_t>& wordIndices : diagram.nodes) {
        std::vector<std::string> labels;
        labels.reserve(wordIndices.size());
        for (const std::size_t wordIndex : wordIndices) {
            labels.push_back(wordLabels[wordIndex]);
        }
        nodes.push_back({.term = matrix.words[wordIndices.front()].formatText(),
                         .label = elideText(joinStrings(labels, " = "), maxLabelWidth)});
    }
    return nodes;
}

ColorSpec getHasseLinkColor(const HasseDiagram::Link& link) {
    if (link.isInCycle) {
        return {ColorSpec::Negative};
    }
    return {link.isCrisp ? ColorSpec::Text : ColorSpec::Accent};
}

Drawing buildHasseDrawing(const HasseDiagram& diagram, const OrderMatrix& matrix, const FigureSpec& spec) {
    const std::vector<HasseNodeText> nodes = formatHasseNodes(diagram, matrix);
    Graph graph;
    for (const HasseNodeText& node : nodes) {
        graph.nodes.push_back(
            {.width = measureTextWidth(node.label) + 20, .height = 28, .isStackable = true});
    }
    for (const HasseDiagram::Link& link : diagram.links) {
        graph.edges.push_back(link.edge);
    }
    const GraphLayout layout = computeLayeredLayout(graph);

    Drawing drawing;
    for (std::size_t index = 0; index < diagram.links.size(); ++index) {
        const HasseDiagram::Link& link = diagram.links[index];
        const HasseNodeText& child = nodes[link.edge.child];
        const HasseNodeText& parent = nodes[link.edge.parent];
        drawing.elements.push_back(
            {.id = {ElementKind::Link, child.term, parent.term},
             .tooltip =
                 std::format("{} ⊑ {}: {}", child.label, parent.label,
                             formatScoreEquation(matrix.measure->name, link.score, link.isApproximate, 3)),
             .shapes = {{.path = buildRoutePath(layout.routes[index].points),
                         .stroke = getHasseLinkColor(link),
                         .strokeWidth = link.isInCycle ? 2.4 : 1.4,
                         .isDashed = !link.isCrisp}}});
    }
    const auto style = spec.parameters.parse<FigureStyleOptions>();
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        const HasseNodeText& node = nodes[index];
        const QRectF box = toRect(layout.boxes[index]);
        const auto argumentIndex = std::ranges::find(spec.arguments, node.term) - spec.arguments.begin();
        const ColorSpec color =
            style.colorIndices.empty() ? ColorSpec{ColorSpec::Muted} : style.getWordColor(argumentIndex);
        drawing.elements.push_back({.id = {ElementKind::Node, node.term},
                                    .tooltip = node.term,
                                    .shapes = {{.path = buildRoundedRectPath(box, 6),
                                                .stroke = color,
                                                .fill = color.scaleOpacity(0.14),
                                                .strokeWidth = 1.3}},
                                    .labels = {{.box = box, .text = node.label}},
                                    .isSelectable = true});
    }
    return drawing;
}

} // namespace

const ParameterSchema<HasseFigureOptions>& HasseFigureOptions::getSchema() {
    static const ParameterSchema<HasseFigureOptions> schema{
        {&HasseFigureOptions::threshold,
         {.name = "threshold",
          .valueName = "X",
          .label = "Threshold",
          .help = "The minimum score of a link; 1 selects the crisp order",
          .minimum = -1,
          .maximum = 1}},
    };
    return schema;
}

OrderMatrix computeSpecOrderMatrix(const Model& model, const FigureSpec& spec, const TaskContext& context) {
    std::vector<Term> words;
    words.reserve(spec.arguments.size());
    for (const std::string& text : spec.arguments) {
        words.push_back(parseTerm(model, text));
    }
    return computeOrderMatrix(model, std::move(words), spec.parameters.parse<OrderOptions>(), context);
}

Figure buildHasseFigure(const OrderMatrix& matrix, FigureSpec spec) {
    const double threshold = spec.parameters.parse<HasseFigureOptions>().threshold;
    const HasseDiagram diagram = buildHasseDiagram(matrix, threshold);
    Figure figure{.spec = std::move(spec),
                  .title = "The crisp order",
                  .legend = {{"crisp", {ColorSpec::Text}, LegendEntry::Line}},
                  .data = shareTable(buildOrderScoreTable(matrix))};
    if (threshold < 1) {
        figure.title = std::format("The order at {} ≥ {}", matrix.measure->name, formatNumber(threshold, 2));
        figure.legend.push_back({"graded", {ColorSpec::Accent}, LegendEntry::Line, Series::dashedPattern});
        figure.caption = formatApproximateScoresCaption(matrix);
    }
    figure.title += formatPowerSuffix(matrix.power);
    if (std::ranges::any_of(diagram.links, &HasseDiagram::Link::isInCycle)) {
        figure.legend.push_back(
            {"in a cycle", {ColorSpec::Negative}, LegendEntry::Line, Series::dashedPattern});
    }
    if (diagram.links.empty() && diagram.nodes.size() > 1) {
        figure.caption = "No two of these words are ordered at this threshold.";
    }
    figure.panels.push_back({buildHasseDrawing(diagram, matrix, figure.spec)});
    return figure;
}

Figure buildOrderMatrixFigure(const OrderMatrix& matrix, FigureSpec spec) {
    // Scores that are only slightly negative are clamped to the sequential color scale.
    const bool isSigned =
        std::ranges::any_of(matrix.scores.values, [](double score) { return score < -0.2; });
    Chart chart = buildHeatMapChart({.matrix = matrix.scores, .limit = 1, .isSigned = isSigned},
                                    formatOrderedWordLabels(matrix));
    chart.x.label = "B";
    chart.y.label = "A";
    return {.spec = std::move(spec),
            .title = std::format("{} of A ⊑ B{}", matrix.measure->name, formatPowerSuffix(matrix.power)),
            .panels = {{std::move(chart)}},
            .caption = formatApproximateScoresCaption(matrix),
            .data = shareTable(buildOrderScoreTable(matrix))};
}

FigureKind createHasseFigureKind() {
    return {.name = "hasse",
            .argumentNames = {"WORD"},
            .isVariadic = true,
            .summary = "the order that the operators induce",
            .descriptors = getDescriptors<HasseFigureOptions, OrderOptions>(),
            .build = [](const ModelPtr& model, const FigureSpec& spec, const TaskContext& context) {
                return buildHasseFigure(computeSpecOrderMatrix(*model, spec, context), spec);
            }};
}

FigureKind createOrderMatrixFigureKind() {
    return {.name = "order",
            .argumentNames = {"WORD"},
            .isVariadic = true,
            .summary = "a measure over all pairs",
            .descriptors = getDescriptors<OrderOptions>(),
            .build = [](const ModelPtr& model, const FigureSpec& spec, const TaskContext& context) {
                return buildOrderMatrixFigure(computeSpecOrderMatrix(*model, spec, context), spec);
            }};
}

} // namespace loewner
