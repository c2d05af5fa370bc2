#include "ui/figures/rule_wiring.h"

#include "ui/figures/graph_shapes.h"
#include "ui/figures/wire_shapes.h"

#include <format>
#include <utility>

namespace loewner {
namespace {

/// Draws in a frame of `width` × `height`. States are at the top, and wires run down to `outputY`.
class RuleWiringBuilder {
public:
    static constexpr double width = 190;
    static constexpr double height = 172;

    explicit RuleWiringBuilder(const Rule& rule)
        : acting_(rule.isArgumentActing ? "n" : "v"), actedOn_(rule.isArgumentActing ? "v" : "n") {
        switch (rule.wiring) {
            using enum Rule::Wiring;
        case Head:
            addOpenState(centerX, "v");
            break;
        case Sum:
        case Product:
            addOpenState(leftX, "v");
            addOpenState(rightX, "n");
            boxes_.labels.push_back(
                {.box = {centerX - 10, stateY - 10, 20, 20}, .text = getRuleSymbol(rule)});
            break;
        case Spider:
            addSpiders();
            break;
        case Root:
            addConjugation("√" + acting_, 22);
            break;
        case Projectors:
            addProjectors();
            break;
        case Instances:
            addInstances();
            break;
        }
    }

    Element takeElement() && {
        boxes_.shapes.insert_range(boxes_.shapes.begin(), buildWireShapes(wires_, {ColorSpec::Text}));
        return std::move(boxes_);
    }

private:
    static constexpr double centerX = width / 2;
    static constexpr double leftX = centerX - 44;
    static constexpr double rightX = centerX + 44;
    static constexpr double stateY = 46;
    static constexpr double middleY = 100;
    static constexpr double outputY = 140;
    /// From the center of a state to each of its two wires.
    static constexpr double wireOffset = 14;

    void addWire(std::initializer_list<std::array<double, 2>> points) {
        wires_.addPath(buildRoutePath(points));
    }

    void addBox(QPointF center, double boxWidth, const std::string& text) {
        const QRectF box(center.x() - boxWidth / 2, center.y() - 12, boxWidth, 24);
        boxes_.shapes.append_range(buildTintedBox(box, {ColorSpec::Accent}, 4));
        boxes_.labels.push_back({.box = box, .text = text});
    }

    void addSpider(QPointF center) { boxes_.shapes.push_back(buildSpiderShape(center, {ColorSpec::Text})); }

    void addOpenState(double x, const std::string& name, double offset = wireOffset) {
        for (const double wireX : {x - offset, x + offset}) {
            addWire({{wireX, stateY}, {wireX, outputY}});
        }
        addBox({x, stateY}, 2 * offset + 24, name);
    }

    /// (v ⊙ n)ᵢⱼ = vᵢⱼ nᵢⱼ: one spider merges the kets, and one the bras.
    void addSpiders() {
        for (const double offset : {-wireOffset, wireOffset}) {
            const double spiderX = centerX + 1.6 * offset;
            for (const double stateX : {leftX, rightX}) {
                addWire({{stateX + offset, stateY}, {spiderX, middleY + 12}});
            }
            addWire({{spiderX, middleY + 12}, {spiderX, outputY}});
            addSpider({spiderX, middleY + 12});
        }
        addBox({leftX, stateY}, 52, "v");
        addBox({rightX, stateY}, 52, "n");
    }

    /// M X M, with the box `name` for M on both wires of X.
    void addConjugation(const std::string& name, double offset) {
        addOpenState(centerX, actedOn_, offset);
        for (const double x : {centerX - offset, centerX + offset}) {
            addBox({x, middleY}, 32, name);
        }
    }

    /// Σ pᵢ Pᵢ X Pᵢ: the eigenvalues p select one index for both projectors.
    void addProjectors() {
        addWire({{leftX, middleY}, {rightX, middleY}});
        addWire({{centerX, middleY}, {centerX, middleY + 26}});
        addConjugation("P", centerX - leftX);
        addSpider({centerX, middleY});
        addBox({centerX, middleY + 30}, 44, std::format("λ({})", acting_));
    }

    /// Σ pᵢ ⟨uᵢ|v|uᵢ⟩ nᵢnᵢᵀ: a spider copies the index i of the noun's instances.
    void addInstances() {
        constexpr double vectorY = 84;
        constexpr QPointF spider(centerX + 4, 122);
        addBox({leftX, stateY}, 64, "v");
        for (const double offset : {-17.0, 17.0}) {
            addWire({{leftX + offset, stateY}, {leftX + offset, vectorY}, {spider.x(), spider.y()}});
            addBox({leftX + offset, vectorY}, 26, "uᵢ");
        }
        for (const double x : {rightX - 4, rightX + 20}) {
            addWire({{x + 8, vectorY}, {x + 8, outputY}});
        }
        addWire({{rightX - 16, vectorY}, {spider.x(), spider.y()}});
        addBox({rightX + 8, vectorY}, 62, "pᵢ nᵢnᵢᵀ");
        addSpider(spider);
    }

    std::string acting_;
    std::string actedOn_;
    QPainterPath wires_;
    Element boxes_;
};

} // namespace

std::string getRuleSymbol(const Rule& rule) {
    return std::array{"", "+", "⊙", "B", "K", "R", "⊗"}[std::to_underlying(rule.wiring)];
}

Element buildRuleWiringElement(const Rule& rule, QPointF origin) {
    constexpr double width = RuleWiringBuilder::width;
    constexpr double height = RuleWiringBuilder::height;
    Element element = RuleWiringBuilder(rule).takeElement();
    element.id = {ElementKind::Rule, rule.name};
    element.tooltip = rule.formatHelp();
    element.shapes.insert(element.shapes.begin(), {.path = buildRoundedRectPath({0, 0, width, height}, 8),
                                                   .stroke = {ColorSpec::Border}});
    element.labels.push_back({.box = {0, 6, width, 20}, .text = rule.name, .color = {ColorSpec::Muted}});
    element.labels.push_back({.box = {0, height - 26, width, 20},
                              .text = removeOuterParentheses(rule.formatFormula({}, "v", "n"))});
    element.translate(origin);
    return element;
}

} // namespace loewner
