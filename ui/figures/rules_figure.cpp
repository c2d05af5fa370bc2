#include "ui/figures/rules_figure.h"

#include "core/base/text.h"
#include "core/report/comparison_report.h"
#include "ui/figures/figure_arguments.h"

#include <cmath>
#include <format>

namespace loewner {
namespace {

/// The measure's range with 2% of padding. It includes 0, and an infinite bound is replaced by that of [0,
/// 1].
Range computeScoreAxisRange(const ScoreRange& range) {
    constexpr double paddingFactor = 1.02;
    const double minimum = std::isfinite(range.minimum) && range.minimum < 0 ? range.minimum : 0;
    const double maximum = std::isfinite(range.maximum) && range.maximum > 0 ? range.maximum : 1;
    return {minimum * paddingFactor, maximum * paddingFactor};
}

/// One tick for each registered rule, so that the axis is the same for a partial result.
Axis buildRuleAxis() {
    Axis axis{.isReversed = true, .range = Range{0.4, static_cast<double>(getRules().size()) + 0.6}};
    for (const RulePtr& rule : getRules()) {
        axis.ticks.push_back({static_cast<double>(axis.ticks.size() + 1), rule->name});
    }
    return axis;
}

/// `relation` is the label of the direction: "A ⊑ B".
Series buildRuleScoreSeries(std::span<const RuleResult> results, const Measure& measure, Direction direction,
                            const std::string& relation) {
    constexpr double barWidth = 0.38;
    const bool isForward = direction == Forward;
    Series series{.shape = Series::HorizontalBars,
                  .color = isForward ? ColorSpec{ColorSpec::Accent} : ColorSpec{ColorSpec::Muted, 0, 0.45},
                  .barWidth = barWidth};
    for (std::size_t index = 0; index < results.size(); ++index) {
        const RuleResult& result = results[index];
        if (const std::optional<double> score =
                getScore(isForward ? result.forward : result.backward, measure)) {
            series.points.emplace_back(*score, static_cast<double>(index + 1) +
                                                   (isForward ? -barWidth : barWidth) / 2);
            series.tooltips.push_back(std::format("{}\n{}: {} = {}", result.rule->formatTransitiveFormula(),
                                                  relation, measure.name, formatNumber(score)));
            series.ids.push_back({ElementKind::Rule, result.rule->name});
        }
    }
    return series;
}

/// Lists the rules that violate the order: first those without a guarantee, then those with one.
std::string formatOrderViolationCaption(std::span<const RuleResult> results) {
    std::string caption;
    for (const bool hasGuarantee : {false, true}) {
        std::vector<std::string> ruleNames;
        for (const RuleResult& result : results) {
            if (result.violatesOrder && result.preservesOrder == hasGuarantee) {
                ruleNames.push_back(result.rule->name);
            }
        }
        if (!ruleNames.empty()) {
            caption += std::format(
                "{} {}{}. ",
                caption.empty() ? "The words are in order, but the phrases are not under" : "Nor under",
                formatList(ruleNames), hasGuarantee ? ", because of a word's other senses" : "");
        }
    }
    return caption;
}

} // namespace

const ParameterSchema<RulesFigureOptions>& RulesFigureOptions::getSchema() {
    static const ParameterSchema<RulesFigureOptions> schema{
        {&RulesFigureOptions::measure,
         {.name = "measure", .valueName = "NAME", .label = "Measure", .help = "The measure to plot"}},
    };
    return schema;
}

Figure buildRulesFigure(std::span<const RuleResult> results, const Phrase& a, const Phrase& b,
                        FigureSpec spec) {
    const MeasurePtr measure = spec.parameters.parse<RulesFigureOptions>().measure;
    Figure figure{.spec = std::move(spec),
                  .title = std::format("{} under each rule", measure->name),
                  .caption = formatOrderViolationCaption(results),
                  .data = shareTable(buildRuleTable(results))};
    Chart chart{.x = {.label = measure->name, .range = computeScoreAxisRange(measure->range)},
                .y = buildRuleAxis()};
    for (const Direction direction : bothDirections) {
        const std::string relation = std::format("{} ⊑ {}", (direction == Forward ? a : b).formatLabel(),
                                                 (direction == Forward ? b : a).formatLabel());
        chart.series.push_back(buildRuleScoreSeries(results, *measure, direction, relation));
        figure.legend.push_back({relation, chart.series.back().color});
    }
    figure.panels.push_back({std::move(chart)});
    return figure;
}

FigureKind createRulesFigureKind() {
    return {.name = "rules",
            .argumentNames = {"PHRASE", "PHRASE"},
            .summary = "a measure under every rule",
            .descriptors = getDescriptors<RulesFigureOptions, CompositionOptions>(),
            .build = [](const ModelPtr& model, const FigureSpec& spec, const TaskContext& context) {
                const PhraseComparison comparison = parseSpecComparison(*model, spec, context);
                return buildRulesFigure(compareUnderAllRules(comparison, context), comparison.getPremise(),
                                        comparison.getConclusion(), spec);
            }};
}

} // namespace loewner
