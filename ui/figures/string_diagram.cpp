#include "ui/figures/string_diagram.h"

#include "core/report/syntax_report.h"
#include "core/semantics/derivation.h"
#include "ui/figures/rule_wiring.h"
#include "ui/figures/wire_shapes.h"

#include <algorithm>
#include <format>

namespace loewner {
namespace {

/// Lays out the words from left to right along y = 0, with the wires below them.
class StringDiagramBuilder {
public:
    StringDiagramBuilder(const SyntaxTree& tree, const PregroupReduction& reduction,
                         const StringDiagramStyle& style)
        : tree_(tree), reduction_(reduction), style_(style) {
        double left = 0;
        for (const PregroupReduction::Word& word : reduction.words) {
            const auto wireCount = static_cast<double>(word.wires.size());
            const double labelWidth = measureTextWidth(formatWordLabel(word), 1, true);
            const QRectF& box = wordBoxes_.emplace_back(
                left, 0, word.wires.empty() ? labelWidth : std::max(labelWidth + 24, wireCount * wireSpacing),
                boxHeight);
            for (std::size_t index = 0; index < word.wires.size(); ++index) {
                wireXs_.push_back(box.center().x() +
                                  wireSpacing * (static_cast<double>(index) - (wireCount - 1) / 2));
            }
            left = box.right() + boxSpacing;
        }
    }

    Drawing buildDrawing() const {
        Drawing drawing;
        double outputBottom = cupStartY + cupHeight;
        std::vector<RulePtr> appliedRules;
        for (const PregroupReduction::Cup& cup : reduction_.cups) {
            const RulePtr rule = findAppliedRule(cup);
            drawing.elements.push_back(buildCupElement(cup, rule));
            outputBottom = std::max(outputBottom, computeCupBottom(cup) + 16);
            if (rule && !std::ranges::contains(appliedRules, rule)) {
                appliedRules.push_back(rule);
            }
        }
        drawing.elements.push_back(buildOutputElement(outputBottom));
        for (std::size_t wordIndex = 0; wordIndex < reduction_.words.size(); ++wordIndex) {
            drawing.elements.push_back(buildWordElement(reduction_.words[wordIndex], wordBoxes_[wordIndex]));
        }
        for (const RulePtr& rule : appliedRules) {
            drawing.elements.push_back(buildRuleWiringElement(
                *rule, {drawing.computeBounds().right() + 2 * boxSpacing, -spiderRise}));
        }
        return drawing;
    }

private:
    static constexpr double boxHeight = 32;
    static constexpr double boxSpacing = 16;
    static constexpr double wireSpacing = 32;
    /// Below the type labels.
    static constexpr double cupStartY = boxHeight + 24;
    /// Of a cup that encloses no other.
    static constexpr double cupHeight = 24;
    /// The height above the boxes of a relative pronoun's label, whose spider takes the place of its box.
    static constexpr double spiderRise = 22;

    static double computeCupBottom(const PregroupReduction::Cup& cup) {
        return cupStartY + cupHeight * cup.depth;
    }

    std::string formatWordLabel(const PregroupReduction::Word& word) const {
        return word.node ? tree_[*word.node].formatLabel() : "(that)";
    }

    /// Null for a cup that joins a function word, or only passes a wire on.
    RulePtr findAppliedRule(const PregroupReduction::Cup& cup) const {
        if (!cup.node) {
            return nullptr;
        }
        const auto hasOperator = [&](NodeId id) { return isComposedWord(tree_[id]); };
        const SyntaxNode& node = tree_[*cup.node];
        const SyntaxNode& parent = tree_[node.parent.value_or(*cup.node)];
        const bool isOnlyOperand =
            node.role == SyntaxRole::Predicate
                ? parent.isCopula()
                : parent.wordClass == WordClass::Preposition || parent.wordClass == WordClass::Subordinator;
        return isOnlyOperand || node.role == SyntaxRole::Conjunct ||
                       std::ranges::none_of(tree_.findSubtree(*cup.node), hasOperator)
                   ? nullptr
                   : resolveWordRule(node, style_.rule);
    }

    /// The spider merges the noun, the gap and the result. The clause's s ends in a unit, which discards it.
    void addPronounSpider(Element& element, const PregroupReduction::Word& word, const QRectF& box) const {
        const QPointF spider(wireXs_[word.spiderWires[1]], box.top() + 6);
        QPainterPath path;
        std::vector<Shape> dots{buildSpiderShape(spider, style_.wordColor)};
        for (const std::size_t wire : word.wires) {
            const double x = wireXs_[wire];
            if (std::ranges::contains(word.spiderWires, wire)) {
                path.moveTo(x, box.bottom());
                path.quadTo({x, spider.y()}, spider);
            } else {
                dots.push_back(buildSpiderShape({x, box.bottom() - 4}, {ColorSpec::Muted}));
            }
        }
        element.shapes = buildWireShapes(path, {ColorSpec::Text}, style_.isDoubled);
        element.shapes.append_range(dots);
        element.labels.front().box.translate(0, -spiderRise - 4);
        element.tooltip = "The spider joins the noun with the gap in its clause";
    }

    Element buildWordElement(const PregroupReduction::Word& word, const QRectF& box) const {
        const SyntaxNode* node = word.node ? &tree_[*word.node] : nullptr;
        const bool hasOperator = node != nullptr && isComposedWord(*node);
        Element element{.labels = {{.box = box,
                                    .text = formatWordLabel(word),
                                    .color = {word.wires.empty() ? ColorSpec::Muted : ColorSpec::Text},
                                    .isBold = hasOperator}}};
        if (!word.spiderWires.empty()) {
            addPronounSpider(element, word, box);
        } else if (node != nullptr && !word.wires.empty()) {
            const bool isNegative = node->isNegated || node->role == SyntaxRole::Negation;
            element.shapes = buildTintedBox(box, isNegative    ? ColorSpec{ColorSpec::Negative}
                                                 : hasOperator ? style_.wordColor
                                                               : ColorSpec{ColorSpec::Muted});
            element.tooltip = std::format("{}: the {}", node->term ? node->term->formatText() : node->lemma,
                                          formatRole(*node));
            if (hasOperator) {
                element.id = {.kind = ElementKind::DiagramWord, .index = *word.node};
                element.isSelectable = true;
            }
        }
        for (const std::size_t wire : word.wires) {
            element.labels.push_back({.box = {wireXs_[wire] + 5, boxHeight + 2, 26, 18},
                                      .text = reduction_.wires[wire].formatText(),
                                      .color = {ColorSpec::Muted},
                                      .alignment = Qt::AlignLeft | Qt::AlignVCenter});
        }
        return element;
    }

    Element buildCupElement(const PregroupReduction::Cup& cup, const RulePtr& rule) const {
        const double left = wireXs_[cup.left];
        const double right = wireXs_[cup.right];
        const double bottom = computeCupBottom(cup);
        // Quarter circles keep nested cups apart whatever their widths.
        const double diameter = std::min(right - left, 2 * (bottom - cupStartY));
        QPainterPath path({left, boxHeight});
        path.arcTo(left, bottom - diameter, diameter, diameter, 180, 90);
        path.arcTo(right - diameter, bottom - diameter, diameter, diameter, 270, 90);
        path.lineTo(right, boxHeight);
        Element element{.shapes = buildWireShapes(path, {ColorSpec::Text}, style_.isDoubled)};
        const bool isNegation = cup.node && tree_[*cup.node].role == SyntaxRole::Negation;
        const bool isConjunct = cup.node && tree_[*cup.node].role == SyntaxRole::Conjunct;
        if (!rule && !isNegation && !isConjunct) {
            return element;
        }
        element.id = {.kind = ElementKind::DiagramCup, .index = *cup.node};
        element.isSelectable = true;
        element.tooltip = isNegation ? "The phrase is subtracted from I"
                                     : std::format("“{}” is joined{}", tree_.formatLabel(*cup.node),
                                                   rule ? " by " + rule->name : "");
        if (const std::string symbol = rule ? getRuleSymbol(*rule) : isNegation ? "¬" : ""; !symbol.empty()) {
            addBadge(element, {(left + right) / 2, bottom}, symbol,
                     {isNegation ? ColorSpec::Negative : ColorSpec::Accent});
        }
        return element;
    }

    Element buildOutputElement(double bottom) const {
        QPainterPath path;
        for (const std::size_t wire : reduction_.openWires) {
            path.moveTo(wireXs_[wire], boxHeight);
            path.lineTo(wireXs_[wire], bottom);
        }
        return {.id = {ElementKind::DiagramOutput},
                .tooltip = "The operator of the whole phrase",
                .shapes = buildWireShapes(path, {ColorSpec::Accent}, style_.isDoubled),
                .isSelectable = true};
    }

    const SyntaxTree& tree_;
    const PregroupReduction& reduction_;
    const StringDiagramStyle& style_;
    std::vector<QRectF> wordBoxes_;
    std::vector<double> wireXs_;
};

} // namespace

Drawing drawStringDiagram(const SyntaxTree& tree, const PregroupReduction& reduction,
                          const StringDiagramStyle& style) {
    for (const SyntaxNode& node : tree.getNodes()) {
        // An unknown name must fail even if no cup applies the rule.
        resolveWordRule(node, style.rule);
    }
    return StringDiagramBuilder(tree, reduction, style).buildDrawing();
}

} // namespace loewner
