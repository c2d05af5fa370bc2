#include "core/report/comparison_report.h"

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/report/answer_report.h"
#include "core/report/eigenvector_report.h"
#include "core/report/power_report.h"
#include "core/report/proof_report.h"
#include "core/report/score_report.h"

#include <algorithm>
#include <format>
#include <ranges>
#include <utility>

namespace loewner {
namespace {

std::string formatAlternativeReadings(const Model& model, const SyntaxNode& node) {
    const auto texts = findAlternativeTerms(model, node.surfaceForm, node.term.value()) |
                       std::views::transform(&Term::formatText) | std::ranges::to<std::vector>();
    return std::format("“{}” is read as “{}”; for another reading, write {}.", node.surfaceForm,
                       node.term.value().formatLabel(), formatList(texts, "or"));
}

std::string formatComparisonRemark(const Model& model, const ComparisonResult& result,
                                   const ComparisonRemark& remark) {
    using enum ComparisonRemark::Kind;
    const Phrase& phrase = result.getPhrase(remark.side);
    switch (remark.kind) {
    case ZeroOperator:
        return std::format(
            "The operator of “{}” is zero, since its parts have no direction in common, so the "
            "graded measures are undefined.",
            phrase.formatLabel());
    case WordNotInLexicon:
        return std::format("“{}” is not in {}, so it is its own sole instance.",
                           phrase.tree[remark.nodeId].term.value().formatLabel(),
                           model.getLexicon().getName());
    case SingleInstance:
        return std::format(
            "“{}” has just one instance with a vector, so its operator has no room for another word.",
            phrase.formatLabel());
    case ScalingBreaksOrder:
        return std::format("The scaling {} does not keep the order.", result.composition.scaling->name);
    case OperatorsNotOrdered:
        return "The proof holds, but the composed operators are not in order.";
    case AmbiguousForm:
        return formatAlternativeReadings(model, result.answer.phrases[remark.side].tree[remark.nodeId]);
    case WordOrderIgnored:
        return std::format(
            "The rule {} is commutative, so it ignores word order: both phrases have the same operator.",
            result.composition.rule->name);
    case IdentityWord:
        return std::format(
            "“{}” has no operator, so it is composed as I, and the operators cannot tell it from "
            "another such word.",
            phrase.tree[remark.nodeId].formatLabel());
    }
    std::unreachable();
}

QJsonObject measureScoresToJson(const Scores& scores) {
    QJsonObject object;
    for (const MeasureScore& score : scores) {
        object[QString::fromStdString(score.measure->name)] = scoreToJson(*score.measure, score.value);
    }
    return object;
}

/// The keys that a comparison has for its phrases as typed, and again for the senses of its answer.
QJsonObject measuredPhrasesToJson(const ComparisonResult& result) {
    return {{"a", json::toJson(result.premise.formatText())},
            {"b", json::toJson(result.conclusion.formatText())},
            {"forward", measureScoresToJson(result.forward)},
            {"backward", measureScoresToJson(result.backward)},
            {"operators", json::toJson(formatOrderSummary(result))}};
}

std::vector<std::string> formatDifferenceSpectrum(const ComparisonResult& result,
                                                  const ComparisonExplanation& explanation) {
    const auto negativeCount =
        std::ranges::count_if(result.differenceSpectrum, [](double value) { return value < 0; });
    std::vector lines{negativeCount == 0
                          ? "B − A has no negative eigenvalue."
                          : std::format("B − A has {}:", formatCount(negativeCount, "negative eigenvalue"))};
    for (const LabeledEigenvector& eigenvector : explanation.violatingEigenvectors) {
        lines.push_back(std::format("  {:>10}  {}", formatNumber(eigenvector.eigenvalue),
                                    formatEigenvectorLabel(eigenvector)));
    }
    return lines;
}

struct RuleTableColumn {
    MeasurePtr measure;
    Direction direction = Forward;
    std::string heading;
};

/// A symmetric measure has one column, and any other has one for each direction.
std::vector<RuleTableColumn> listRuleTableColumns() {
    std::vector<RuleTableColumn> columns;
    for (const MeasurePtr& measure : getMeasures()) {
        if (measure->ignoresComposition) {
            continue;
        }
        if (measure->isSymmetric) {
            columns.push_back({measure, Forward, measure->name});
        } else {
            columns.push_back({measure, Forward, measure->name + " →"});
            columns.push_back({measure, Backward, measure->name + " ←"});
        }
    }
    return columns;
}

} // namespace

std::vector<std::string> formatRemarks(const Model& model, const ComparisonResult& result) {
    std::vector<std::string> sentences;
    sentences.reserve(result.remarks.size());
    for (const ComparisonRemark& remark : result.remarks) {
        sentences.push_back(formatComparisonRemark(model, result, remark));
    }
    sentences.append_range(
        formatPowerRemarks(result.composition, result.forward, result.backward, result.roleScores));
    return sentences;
}

std::string formatSizeEffect(const SizeEffect& effect, const ComparisonResult& result) {
    const bool isTypical = effect.fraction >= 0.5;
    return std::format("The crisp order says yes{} {:.0f}% of random {} are below “{}” too.",
                       isTypical ? ", but that shows little:" : ";", 100 * effect.fraction,
                       result.premise.isWord() ? "words" : "phrases of this shape",
                       result.conclusion.formatLabel());
}

std::string formatAttribution(const ViolationAttribution& attribution) {
    constexpr std::size_t maxNamedCount = 4;
    const std::string summary =
        std::format("“{}” shares {} of its {} with “{}”", attribution.specific.formatLabel(),
                    formatInteger(attribution.sharedCount),
                    formatCount(attribution.sharedCount + attribution.unsharedCount, "instance"),
                    attribution.general.formatLabel());
    if (attribution.contributions.empty()) {
        return summary + ", and none sticks out.";
    }
    std::vector<std::string> names;
    double namedFraction = 0;
    for (const auto& contribution : attribution.contributions | std::views::take(maxNamedCount)) {
        namedFraction += contribution.errorFraction;
        names.push_back(std::format("{} ({}%)", formatLemma(contribution.lemma),
                                    formatNumber(100 * contribution.errorFraction, 3)));
    }
    return std::format("{}. {} {}.", summary,
                       namedFraction > 0.5 ? "Most of what sticks out is"
                                           : "What sticks out is spread widely; the largest parts are",
                       formatList(names));
}

ResultTable buildMeasureTable(const ComparisonResult& result) {
    ResultTable table{.header = {formatMeasureHeading(result.composition), "A ⊑ B", "B ⊑ A"}};
    for (const auto& [forward, backward] : std::views::zip(result.forward, result.backward)) {
        table.rows.push_back(
            {forward.measure->name, formatMeasureScore(forward), formatMeasureScore(backward)});
    }
    return table;
}

ResultTable buildRuleTable(std::span<const RuleResult> results) {
    const std::vector<RuleTableColumn> columns = listRuleTableColumns();
    ResultTable table{.header = {"rule", "formula", "keeps the order"}};
    table.header.append_range(columns | std::views::transform(&RuleTableColumn::heading));
    table.header.emplace_back("published as");
    for (const RuleResult& result : results) {
        const char* orderStatus = result.preservesOrder  ? "always"
                                  : result.violatesOrder ? "not here"
                                                         : "not always";
        std::vector<CellValue> row{result.rule->name, result.rule->formatTransitiveFormula(), orderStatus};
        for (const RuleTableColumn& column : columns) {
            const Scores& scores = column.direction == Forward ? result.forward : result.backward;
            row.push_back(scoreToCell(*column.measure, getScore(scores, *column.measure)));
        }
        row.emplace_back(result.rule->publishedName);
        table.rows.push_back(std::move(row));
    }
    return table;
}

std::string formatComparison(const Model& model, const ComparisonResult& result,
                             const ComparisonExplanation& explanation,
                             const std::optional<ComparisonResult>& usedSenses) {
    const AnswerReport report = buildAnswerReport(model, result.answer);
    std::vector lines{report.headline};
    for (const auto& [title, sentences] : report.sections) {
        for (const std::string& sentence : sentences) {
            lines.push_back(
                std::format("{:<11}{}", &sentence == sentences.data() ? title + ":" : "", sentence));
        }
    }
    lines.push_back(
        std::format("Operators: {}{}", usedSenses ? "In all senses, " : "", formatOrderSummary(result)));
    if (usedSenses) {
        lines.push_back(std::format("{:<11}In the answer's senses, {}", "", formatOrderSummary(*usedSenses)));
    }
    if (explanation.sizeEffect) {
        lines.push_back(formatSizeEffect(*explanation.sizeEffect, result));
    }
    lines.append_range(formatRemarks(model, result));

    lines.emplace_back();
    lines.push_back(std::format("A = {}, B = {}; {}scaling {}", result.premise.formatText(),
                                result.conclusion.formatText(),
                                result.isWordPair() ? "" : "rule " + result.composition.rule->name + ", ",
                                result.composition.scaling->name));
    ResultTable table = buildMeasureTable(result);
    if (usedSenses) {
        lines.push_back(std::format("A′ = {}, B′ = {}: the answer's senses", usedSenses->premise.formatText(),
                                    usedSenses->conclusion.formatText()));
        table.header.append_range(std::array{"A′ ⊑ B′", "B′ ⊑ A′"});
        for (auto&& [row, forward, backward] :
             std::views::zip(table.rows, usedSenses->forward, usedSenses->backward)) {
            row.append_range(std::array{formatMeasureScore(forward), formatMeasureScore(backward)});
        }
    }
    lines.push_back(formatTableAsText(table));
    if (!result.differenceSpectrum.empty()) {
        lines.append_range(formatDifferenceSpectrum(result, explanation));
    }
    lines.append_range(explanation.attributions | std::views::transform(formatAttribution));
    return joinStrings(lines, "\n") + "\n";
}

QJsonObject comparisonToJson(const Model& model, const ComparisonResult& result,
                             const std::optional<ComparisonResult>& usedSenses) {
    const AnswerReport report = buildAnswerReport(model, result.answer);
    const auto grounds = report.sections | std::views::transform(&AnswerReport::Section::sentences) |
                         std::views::join | std::ranges::to<std::vector>();
    QJsonObject object = measuredPhrasesToJson(result);
    object["answer"] = json::toJson(getAnswerName(report.answer));
    object["verdict"] = json::toJson(report.headline);
    object["grounds"] = json::toJson(grounds);
    object["remarks"] = json::toJson(formatRemarks(model, result));
    object["scale"] = json::toJson(result.composition.scaling->name);
    if (const std::optional<InferenceResult>& inference = result.answer.inference) {
        object["relation"] = json::toJson(getRelationName(inference->relation));
        object["proof"] = buildProofJson(*inference);
    }
    if (!result.differenceSpectrum.empty()) {
        object["difference"] = json::toJson(result.differenceSpectrum);
    }
    if (usedSenses) {
        object["senses"] = measuredPhrasesToJson(*usedSenses);
    }
    addPowerKeys(object, result.composition, result.forward, result.backward, result.roleScores);
    // A symmetric measure has no direction, so it is also a top-level key.
    for (const MeasureScore& score : result.forward) {
        if (const QString key = QString::fromStdString(score.measure->name);
            score.measure->isSymmetric && !object.contains(key)) {
            object[key] = scoreToJson(*score.measure, score.value);
        }
    }
    return object;
}

} // namespace loewner
