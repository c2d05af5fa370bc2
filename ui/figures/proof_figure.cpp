#include "ui/figures/proof_figure.h"

#include "core/analysis/comparison_answer.h"
#include "core/report/proof_figure_report.h"
#include "core/report/proof_report.h"
#include "core/semantics/quantifier.h"
#include "ui/figures/figure_style.h"
#include "ui/figures/graph_shapes.h"
#include "ui/figures/wire_shapes.h"

#include <algorithm>

namespace loewner {
namespace {

/// The words at the two ends of a step, indexed by Direction. A list is empty if the step has no such end.
using StepEnds = std::array<std::vector<NodeId>, 2>;

std::vector<NodeId> findStepWords(const SyntaxTree& tree, std::optional<NodeId> id, ProofStep::Kind kind) {
    using enum ProofStep::Kind;
    if (!id) {
        return {};
    }
    std::vector<NodeId> ids = kind == Drop || kind == Add ? tree.findSubtree(*id)
                              : kind == ChangeDeterminer  ? findQuantifierNodes(tree, *id)
                                                          : std::vector{*id};
    std::ranges::sort(ids);
    return ids;
}

ColorSpec getStepColor(const ProofStep& step) {
    if (step.kind == ProofStep::Kind::Keep) {
        return {ColorSpec::Border};
    }
    return {isAffirmative(step.answer)  ? ColorSpec::Success
            : step.answer == Answer::No ? ColorSpec::Negative
                                        : ColorSpec::Warning};
}

class ProofDrawingBuilder {
public:
    ProofDrawingBuilder(const InferenceResult& result, const FigureStyleOptions& style)
        : result_(result), style_(style), trees_{&result.premise.tree, &result.conclusion.tree} {
        for (const ProofStep& step : result.proof.steps) {
            stepEnds_.push_back({findStepWords(*trees_[Forward], step.premiseNode, step.kind),
                                 findStepWords(*trees_[Backward], step.conclusionNode, step.kind)});
        }
        layOutWords();
    }

    Drawing buildDrawing() const {
        Drawing drawing;
        // The links of unchanged words go behind the others.
        for (const bool isKept : {true, false}) {
            for (std::size_t index = 0; index < stepEnds_.size(); ++index) {
                if ((result_.proof.steps[index].kind == ProofStep::Kind::Keep) == isKept &&
                    stepEnds_[index] != StepEnds()) {
                    drawing.elements.push_back(buildStepElement(index));
                }
            }
        }
        for (const Direction side : bothDirections) {
            std::vector<PolarityMark> marks = markPolarity(*trees_[side]);
            // The noun of "small dogs" is marked =, but may be replaced in a proof that drops "small".
            for (const ProofStep& step : result_.proof.steps) {
                const std::optional<NodeId> id = side == Forward ? step.premiseNode : step.conclusionNode;
                if (id && step.kind == ProofStep::Kind::Replace && marks[*id].word == Polarity::Neither) {
                    marks[*id].word = step.polarity;
                }
            }
            for (NodeId id = 0; id < marks.size(); ++id) {
                drawing.elements.push_back(buildWordElement(side, id, marks[id].word));
            }
        }
        return drawing;
    }

private:
    static constexpr double boxHeight = 32;
    static constexpr double wordSpacing = 10;
    static constexpr double linkHeight = 96;
    /// Leaves room for the badge of a step.
    static constexpr double minBoxWidth = 64;

    /// For each premise word, the conclusion word that is drawn directly below it.
    std::vector<std::optional<NodeId>> findAlignedWords() const {
        std::vector<std::optional<NodeId>> counterparts(trees_[Forward]->getNodeCount());
        for (const auto& [premiseWords, conclusionWords] : stepEnds_) {
            if (!premiseWords.empty() && !conclusionWords.empty()) {
                counterparts[premiseWords.back()] = conclusionWords.back();
            }
        }
        NodeId firstFreeId = 0;
        for (std::optional<NodeId>& counterpart : counterparts) {
            counterpart = counterpart >= firstFreeId ? counterpart : std::nullopt;
            firstFreeId = counterpart ? *counterpart + 1 : firstFreeId;
        }
        return counterparts;
    }

    double measureWordWidth(Direction side, NodeId id) const {
        const SyntaxNode& node = (*trees_[side])[id];
        const double labelWidth = measureTextWidth(node.formatLabel(), 1, node.isContentWord());
        return node.isContentWord() ? std::max(labelWidth + 24, minBoxWidth) : labelWidth + 12;
    }

    /// Appends the words of `side` before `endId` to their row, and returns the row's right edge.
    double appendWords(Direction side, NodeId endId) {
        std::vector<QRectF>& row = boxes_[side];
        const auto getEdge = [&] { return row.empty() ? 0 : row.back().right() + wordSpacing; };
        while (row.size() < endId) {
            row.emplace_back(getEdge(), side == Forward ? 0 : boxHeight + linkHeight,
                             measureWordWidth(side, row.size()), boxHeight);
        }
        return getEdge();
    }

    void layOutWords() {
        const std::vector<std::optional<NodeId>> counterparts = findAlignedWords();
        for (NodeId id = 0; id < counterparts.size(); ++id) {
            if (const std::optional<NodeId> counterpart = counterparts[id]) {
                const double left = std::max(appendWords(Forward, id), appendWords(Backward, *counterpart));
                const double width = std::max({measureWordWidth(Forward, id),
                                               measureWordWidth(Backward, *counterpart), minBoxWidth / 2});
                boxes_[Forward].emplace_back(left, 0, width, boxHeight);
                boxes_[Backward].emplace_back(left, boxHeight + linkHeight, width, boxHeight);
            }
        }
        for (const Direction side : bothDirections) {
            appendWords(side, trees_[side]->getNodeCount());
        }
    }

    Element buildWordElement(Direction side, NodeId id, Polarity polarity) const {
        const SyntaxNode& node = (*trees_[side])[id];
        const QRectF& box = boxes_[side][id];
        Element element{.labels = {{.box = box, .text = node.formatLabel(), .isBold = node.isContentWord()}}};
        if (!node.isContentWord()) {
            return element;
        }
        if (node.term) {
            element.id = {
                .kind = ElementKind::Node, .name = node.term->formatText(), .index = id, .columnIndex = side};
        }
        element.tooltip = formatPolarity(node, polarity);
        element.shapes = buildTintedBox(box, style_.getWordColor(side));
        element.labels.push_back({.box = box.translated(0, side == Forward ? -boxHeight + 3 : boxHeight - 3),
                                  .text = std::string(getPolaritySymbol(polarity)),
                                  .relativeSize = 1.25,
                                  .isBold = true});
        return element;
    }

    /// The point of `side` at which a step begins. Several words get a bracket.
    QPointF addStepAnchor(QPainterPath& path, Direction side, std::span<const NodeId> ids) const {
        const QRectF span = boxes_[side][ids.front()] | boxes_[side][ids.back()];
        const double direction = side == Forward ? 1 : -1;
        const double y = side == Forward ? span.bottom() : span.top();
        if (ids.size() == 1) {
            return {span.center().x(), y};
        }
        const double bracketY = y + 8 * direction;
        path.addPolygon({{{span.left(), y + 3 * direction},
                          {span.left(), bracketY},
                          {span.right(), bracketY},
                          {span.right(), y + 3 * direction}}});
        return {span.center().x(), bracketY};
    }

    Element buildStepElement(std::size_t index) const {
        const ProofStep& step = result_.proof.steps[index];
        QPainterPath path;
        std::vector<QPointF> points;
        for (const Direction side : bothDirections) {
            if (!stepEnds_[index][side].empty()) {
                points.push_back(addStepAnchor(path, side, stepEnds_[index][side]));
            }
        }
        QPointF badgeCenter = (points.front() + points.back()) / 2;
        if (points.size() == 1) {
            // A step with one end stays in its half of the gap, clear of the badges of the links.
            badgeCenter.setY(boxHeight + linkHeight / 2 + (stepEnds_[index][Forward].empty() ? 24 : -24));
            points.push_back(badgeCenter);
        }
        path.addPath(buildRoutePath(
            {{{points.front().x(), points.front().y()}, {points.back().x(), points.back().y()}}}));
        Element element{.tooltip = formatProofStep(result_, step),
                        .shapes = buildWireShapes(path, getStepColor(step))};
        element.shapes.front().isDashed = !isAffirmative(step.answer);
        if (step.kind != ProofStep::Kind::Keep) {
            addBadge(element, badgeCenter, formatStepLabel(step, result_.proof.goal), getStepColor(step));
        }
        if (step.comparison) {
            element.id = {.kind = ElementKind::Link,
                          .name = step.comparison->specific.formatText(),
                          .parentName = step.comparison->general.formatText(),
                          .index = index};
            element.isSelectable = true;
        }
        return element;
    }

    const InferenceResult& result_;
    const FigureStyleOptions& style_;
    std::array<const SyntaxTree*, 2> trees_;
    std::vector<StepEnds> stepEnds_;
    /// By Direction and NodeId.
    std::array<std::vector<QRectF>, 2> boxes_;
};

} // namespace

Figure buildProofFigure(const InferenceResult& result, FigureSpec spec) {
    const auto style = spec.parameters.parse<FigureStyleOptions>();
    return {.spec = std::move(spec),
            .title = formatProofTitle(result),
            .panels = {{ProofDrawingBuilder(result, style).buildDrawing()}},
            .caption = std::string(polarityKey),
            .data = shareTable(buildProofTable(result))};
}

FigureKind createProofFigureKind() {
    return {.name = "proof",
            .argumentNames = {"PHRASE", "PHRASE"},
            .summary = "the polarities, and the steps from the premise to the conclusion",
            .build = [](const ModelPtr& model, const FigureSpec& spec, const TaskContext& context) {
                const auto [premise, conclusion] =
                    parsePhrasePair(*model, spec.arguments[0], spec.arguments[1]);
                return buildProofFigure(decideInference(*model, premise, conclusion, context), spec);
            }};
}

} // namespace loewner
