#include "ui/figures/map_figure.h"

#include "core/base/text.h"
#include "core/report/hierarchy_report.h"
#include "ui/figures/figure_style.h"
#include "ui/figures/graph_shapes.h"

#include <algorithm>
#include <format>
#include <set>

namespace loewner {
namespace {

/// Lays out a subgraph, and converts its nodes and links to drawing elements. In the layout graph, the nodes
/// and edges of the unlisted links follow those of the subgraph.
class MapDrawingBuilder {
public:
    MapDrawingBuilder(const SubgraphAnalysis& analysis, const ColorSpec& wordColor)
        : subgraph_(analysis.subgraph), unlistedLinks_(analysis.unlistedLinks), wordColor_(wordColor),
          visibleChildCounts_(subgraph_.nodes.size()) {
        for (const HierarchySubgraph::Link& link : subgraph_.links) {
            ++visibleChildCounts_[link.edge.parent];
        }
        graph_ = buildGraph();
        layout_ = computeLayeredLayout(graph_);
    }

    Drawing buildDrawing() const {
        Drawing drawing{.elements = buildSharedEdgeElements(),
                        .focusId = {ElementKind::Node, getMainNode().id}};
        for (std::size_t index = 0; index < subgraph_.links.size(); ++index) {
            drawing.elements.push_back(buildListedLinkElement(index));
        }
        for (std::size_t index = 0; index < unlistedLinks_.size(); ++index) {
            appendUnlistedLinkElements(drawing.elements, index);
        }
        for (std::size_t index = 0; index < subgraph_.nodes.size(); ++index) {
            const Node& node = subgraph_.nodes[index];
            const QRectF box = toRect(layout_.boxes[index]);
            drawing.elements.push_back(
                node.isPlaceholder() ? buildDashedNodeElement({ElementKind::CollapsedChildren, node.id},
                                                              "Show more children, the largest first",
                                                              formatNodeTitle(node), box, {ColorSpec::Accent})
                                     : buildSynsetElement(node, box, hasToggle(index)));
            if (hasToggle(index)) {
                drawing.elements.push_back(buildToggleElement(node, box));
            }
        }
        return drawing;
    }

private:
    using Node = HierarchySubgraph::Node;

    static constexpr double nodeHeight = 26;
    static constexpr double nodePadding = 8;
    static constexpr double cornerRadius = 6;
    static constexpr double maxTitleWidth = 190;
    static constexpr double sizeLabelTextSize = 0.8;
    static constexpr double sparklineWidth = 20;
    static constexpr double toggleWidth = 16;
    static constexpr ColorSpec neutralEdgeColor{ColorSpec::Muted, 0, 0.5};

    const Node& getMainNode() const { return subgraph_.nodes.front(); }

    /// One end of an unlisted link is the main sense. This is the other.
    const std::string& getUnlistedTerm(const Disagreement& link) const {
        return link.hyponym == getMainNode().id ? link.hypernym : link.hyponym;
    }

    bool hasToggle(std::size_t nodeIndex) const {
        const Node& node = subgraph_.nodes[nodeIndex];
        return !node.isPlaceholder() &&
               (node.expandedChildCount > 0 || visibleChildCounts_[nodeIndex] < node.childCount);
    }

    static std::string formatElidedTitle(const Node& node) {
        return elideText(formatNodeTitle(node), maxTitleWidth, 1, node.isSense);
    }

    /// The lemma count. A numbered sense of the word is prefixed with its number: "n2 · 17".
    static std::string formatSizeLabel(const Node& node) {
        if (!node.isSense || node.selector.senseNumber == 0) {
            return formatInteger(node.size);
        }
        return std::format("{}{} · {}", getPosLetter(node.selector.pos), node.selector.senseNumber,
                           formatInteger(node.size));
    }

    /// No color if the subgraph has no target.
    static ColorSpec getTargetScoreColor(const Node& node) {
        return node.targetScore ? ColorSpec{ColorSpec::Sequential, *node.targetScore} : ColorSpec();
    }

    double measureNodeWidth(std::size_t nodeIndex) const {
        const Node& node = subgraph_.nodes[nodeIndex];
        const double suffixWidth = node.isPlaceholder()
                                       ? nodePadding
                                       : measureTextWidth(formatSizeLabel(node), sizeLabelTextSize) + 10 +
                                             sparklineWidth + (hasToggle(nodeIndex) ? toggleWidth - 6 : 0);
        return measureTextWidth(formatElidedTitle(node), 1, node.isSense) + 2 * nodePadding + suffixWidth;
    }

    Graph buildGraph() const {
        Graph graph;
        for (std::size_t index = 0; index < subgraph_.nodes.size(); ++index) {
            graph.nodes.push_back(
                {.width = measureNodeWidth(index), .height = nodeHeight, .isStackable = index > 0});
        }
        for (const HierarchySubgraph::Link& link : subgraph_.links) {
            graph.edges.push_back(link.edge);
        }
        for (const Disagreement& link : unlistedLinks_) {
            const std::size_t nodeIndex = graph.nodes.size();
            graph.edges.push_back(link.hyponym == getMainNode().id
                                      ? Graph::Edge{.parent = nodeIndex, .child = 0}
                                      : Graph::Edge{.parent = 0, .child = nodeIndex});
            graph.nodes.push_back(
                {measureTextWidth(formatLemma(getUnlistedTerm(link))) + 3 * nodePadding, nodeHeight});
        }
        return graph;
    }

    /// One bar for each eigenvalue, relative to the largest.
    static QPainterPath buildSparklinePath(std::span<const double> spectrum, const QRectF& box) {
        constexpr double maxBarCount = 10;
        QPainterPath path;
        for (std::size_t index = 0; index < spectrum.size(); ++index) {
            const double height = std::max(1.0, box.height() * spectrum[index] / spectrum.front());
            path.addRect(box.left() + box.width() * static_cast<double>(index) / maxBarCount,
                         box.bottom() - height, box.width() / maxBarCount * 0.75, height);
        }
        return path;
    }

    std::string formatSynsetTooltip(const Node& node) const {
        std::string tooltip = std::format("{}, {}", node.id, formatCount(node.size, "lemma"));
        if (!node.gloss.empty()) {
            tooltip += "\n" + node.gloss;
        }
        if (node.targetScore && subgraph_.target) {
            tooltip += std::format("\nbelow “{}”: entail = {:.2f}", subgraph_.target->formatLabel(),
                                   *node.targetScore);
        }
        return tooltip;
    }

    Element buildSynsetElement(const Node& node, const QRectF& box, bool reservesToggleWidth) const {
        const ColorSpec scoreColor = getTargetScoreColor(node);
        ColorSpec fillColor = node.isSense ? wordColor_.scaleOpacity(0.16) : ColorSpec{ColorSpec::Surface};
        ColorSpec sparklineColor = node.isSense ? wordColor_ : ColorSpec{ColorSpec::Muted};
        if (node.targetScore) {
            fillColor = scoreColor;
            sparklineColor = {ColorSpec::Background};
        }
        // A translucent fill needs an opaque backdrop, which hides the edges behind the node.
        const ColorSpec backdropColor{ColorSpec::Background, 0, fillColor.opacity < 1 ? 1.0 : 0.0};
        const QPainterPath outline = buildRoundedRectPath(box, cornerRadius);
        const QRectF contentBox =
            box.adjusted(nodePadding, 0, reservesToggleWidth ? -toggleWidth - 2 : -nodePadding, 0);
        const QRectF sparklineBox(contentBox.right() - sparklineWidth, box.top() + 6, sparklineWidth,
                                  nodeHeight - 12);
        return {.id = {ElementKind::Node, node.id},
                .tooltip = formatSynsetTooltip(node),
                .shapes = {{.path = outline, .fill = backdropColor},
                           {.path = outline,
                            .stroke = node.isSense ? wordColor_ : ColorSpec{ColorSpec::Border},
                            .fill = fillColor,
                            .strokeWidth = node.isSense ? 1.6 : 1},
                           {.path = buildSparklinePath(node.spectrum, sparklineBox), .fill = sparklineColor}},
                .labels = {{.box = contentBox,
                            .text = formatElidedTitle(node),
                            .isBold = node.isSense,
                            .alignment = Qt::AlignLeft | Qt::AlignVCenter,
                            .background = scoreColor},
                           {.box = contentBox.adjusted(0, 0, -sparklineWidth - 4, 0),
                            .text = formatSizeLabel(node),
                            .color = {ColorSpec::Muted},
                            .relativeSize = sizeLabelTextSize,
                            .alignment = Qt::AlignRight | Qt::AlignVCenter,
                            .background = scoreColor}},
                .isSelectable = true};
    }

    static Element buildToggleElement(const Node& node, const QRectF& nodeBox) {
        const QRectF box(nodeBox.right() - toggleWidth, nodeBox.top(), toggleWidth, nodeHeight);
        const bool isExpanded = node.expandedChildCount > 0;
        return {
            .id = {ElementKind::ExpansionToggle, node.id},
            .tooltip = isExpanded
                           ? "Collapse (Space)"
                           : std::format("Expand: {} below (Space)", formatCount(node.childCount, "synset")),
            .shapes = {{.path = buildRoundedRectPath(box, cornerRadius), .fill = {ColorSpec::Accent, 0, 0}}},
            .labels = {{.box = box.translated(-1, -1),
                        .text = isExpanded ? "−" : "+",
                        .color = {ColorSpec::Accent},
                        .relativeSize = 1.1,
                        .isBold = true,
                        .background = getTargetScoreColor(node)}}};
    }

    static Element buildDashedNodeElement(ElementId id, std::string tooltip, const std::string& text,
                                          const QRectF& box, const ColorSpec& color) {
        return {.id = std::move(id),
                .tooltip = std::move(tooltip),
                .shapes = {{.path = buildRoundedRectPath(box, nodeHeight / 2),
                            .stroke = color,
                            .fill = {ColorSpec::Background},
                            .strokeWidth = 1.2,
                            .isDashed = true}},
                .labels = {{.box = box, .text = text, .color = color}},
                .isSelectable = true};
    }

    /// One element for each column of stacked leaves.
    std::vector<Element> buildSharedEdgeElements() const {
        std::vector<Element> elements;
        // A column is identified by its parent and its x coordinate.
        std::set<std::pair<std::size_t, double>> visitedColumns;
        // In reverse, because the route to the last leaf of a column covers the shared parts of the others.
        for (std::size_t index = layout_.routes.size(); index-- > 0;) {
            const GraphLayout::Route& route = layout_.routes[index];
            const Graph::Edge& edge = graph_.edges[index];
            if (route.isStacked && visitedColumns.emplace(edge.parent, route.points.back()[0]).second) {
                const auto sharedPoints = std::span(route.points).first(route.points.size() - 1);
                elements.push_back(
                    {.id = {ElementKind::SharedEdge, subgraph_.nodes[edge.child].id},
                     .shapes = {{.path = buildRoutePath(sharedPoints), .stroke = neutralEdgeColor}}});
            }
        }
        return elements;
    }

    /// Sets the path of `shape`. A stacked route contributes only its last segment, which is not shared.
    static Element buildEdgeElement(ElementId id, std::string tooltip, const GraphLayout::Route& route,
                                    Shape shape) {
        const std::span points(route.points);
        shape.path = buildRoutePath(route.isStacked ? points.last(2) : points);
        if (route.isStacked && !shape.isDashed) {
            shape.strokeWidth *= 1.6;
        }
        Element element{.id = std::move(id), .tooltip = std::move(tooltip), .shapes = {std::move(shape)}};
        if (route.isUpward) {
            const auto [x, y] = points.front();
            element.labels.push_back({.box = {x, y, 14, 14}, .text = "↺", .color = {ColorSpec::Negative}});
            element.tooltip += "\nThis link runs upward: it closes a cycle.";
        }
        return element;
    }

    Element buildListedLinkElement(std::size_t linkIndex) const {
        const HierarchySubgraph::Link& link = subgraph_.links[linkIndex];
        const GraphLayout::Route& route = layout_.routes[linkIndex];
        const Node& child = subgraph_.nodes[link.edge.child];
        const Node& parent = subgraph_.nodes[link.edge.parent];
        if (child.isPlaceholder()) {
            return buildEdgeElement({ElementKind::CollapsedChildrenEdge, parent.id}, "", route,
                                    {.stroke = neutralEdgeColor});
        }
        Shape shape{.stroke = {ColorSpec::Border}};
        std::string typicalityText = "being computed";
        if (link.typicality) {
            shape = {.stroke = {ColorSpec::Sequential, *link.typicality}, .strokeWidth = 2.4};
            typicalityText = formatNumber(link.typicality, 2);
        } else if (link.isTypicalityComputed) {
            shape = {.stroke = {ColorSpec::Muted}, .isDashed = true};
            typicalityText = "undefined, because too few other instances remain";
        }
        return buildEdgeElement({ElementKind::Link, child.id, parent.id},
                                std::format("Typicality of {} as {}: {}.\nClick to compare them.",
                                            child.title, parent.title, typicalityText),
                                route, std::move(shape));
    }

    /// The edge, then the node at its other end.
    void appendUnlistedLinkElements(std::vector<Element>& elements, std::size_t linkIndex) const {
        const Disagreement& link = unlistedLinks_[linkIndex];
        const std::string& term = getUnlistedTerm(link);
        const ColorSpec color{ColorSpec::Warning};
        const std::string tooltip = std::format("Not listed: {} under {}, with fit {:.2f} and entail {:.2f}",
                                                link.hyponym, link.hypernym, link.fit, link.entailScore);
        elements.push_back(buildEdgeElement({ElementKind::Link, link.hyponym, link.hypernym}, tooltip,
                                            layout_.routes[subgraph_.links.size() + linkIndex],
                                            {.stroke = color, .strokeWidth = 1.6, .isDashed = true}));
        elements.push_back(buildDashedNodeElement({ElementKind::Node, term}, tooltip, formatLemma(term),
                                                  toRect(layout_.boxes[subgraph_.nodes.size() + linkIndex]),
                                                  color));
    }

    const HierarchySubgraph& subgraph_;
    std::span<const Disagreement> unlistedLinks_;
    ColorSpec wordColor_;
    std::vector<std::size_t> visibleChildCounts_;
    Graph graph_;
    GraphLayout layout_;
};

ResultTable buildTypicalityTable(const HierarchySubgraph& subgraph) {
    ResultTable table{{"child", "parent", "lemmas", "typicality"}};
    for (const HierarchySubgraph::Link& link : subgraph.links) {
        const HierarchySubgraph::Node& child = subgraph.nodes[link.edge.child];
        if (!child.isPlaceholder()) {
            table.rows.push_back({child.id, subgraph.nodes[link.edge.parent].id,
                                  static_cast<double>(child.size), link.typicality});
        }
    }
    return table;
}

std::vector<LegendEntry> buildMapLegend(const SubgraphAnalysis& analysis) {
    const std::optional<Term>& target = analysis.subgraph.target;
    const std::string gradientText =
        target ? std::format("0 to 1: a link's typicality, and how far a node is below “{}”",
                             target->formatLabel())
               : "typicality of a link, 0 to 1";
    std::vector<LegendEntry> legend{
        {gradientText, {ColorSpec::Sequential}, LegendEntry::Gradient},
        {"undefined", {ColorSpec::Muted}, LegendEntry::Line, Series::dashedPattern}};
    if (!analysis.unlistedLinks.empty()) {
        legend.push_back(
            {"not listed, but fits", {ColorSpec::Warning}, LegendEntry::Line, Series::dashedPattern});
    }
    return legend;
}

} // namespace

const ParameterSchema<MapFigureOptions>& MapFigureOptions::getSchema() {
    static const ParameterSchema<MapFigureOptions> schema{
        {&MapFigureOptions::showsUnlistedLinks,
         {.name = "unlisted",
          .label = "Unlisted links",
          .help = "Add the best-fitting links that the source does not list"}},
    };
    return schema;
}

Figure buildMapFigure(const SubgraphAnalysis& analysis, FigureSpec spec) {
    const ColorSpec wordColor = spec.parameters.parse<FigureStyleOptions>().getWordColor(0);
    Figure figure{.spec = std::move(spec),
                  .title = std::format("Around “{}”", analysis.subgraph.nodes.front().title),
                  .legend = buildMapLegend(analysis),
                  .data = shareTable(buildTypicalityTable(analysis.subgraph))};
    figure.panels.push_back({MapDrawingBuilder(analysis, wordColor).buildDrawing()});
    return figure;
}

FigureKind createMapFigureKind() {
    return {.name = "hierarchy",
            .argumentNames = {"WORD"},
            .summary = "the map around a word",
            .descriptors = getDescriptors<SubgraphOptions, MapFigureOptions>(),
            .build = [](const ModelPtr& model, const FigureSpec& spec, const TaskContext& context) {
                const Term word = parseTerm(*model, spec.arguments[0]);
                const auto options = spec.parameters.parse<SubgraphOptions>();
                const bool includesUnlistedLinks =
                    spec.parameters.parse<MapFigureOptions>().showsUnlistedLinks;
                return buildMapFigure(analyzeSubgraph(*model, word, options, includesUnlistedLinks, context),
                                      spec);
            }};
}

} // namespace loewner
