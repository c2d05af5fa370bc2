#include "core/report/placeholders.h"

#include "core/analysis/explanation.h"
#include "core/analysis/profile.h"
#include "core/base/error.h"
#include "core/base/registry.h"
#include "core/base/text.h"
#include "core/report/answer_report.h"
#include "core/report/score_report.h"
#include "core/syntax/parser.h"

#include <QRegularExpression>

#include <algorithm>
#include <ranges>

namespace loewner {
namespace {

constexpr int placeholderDigitCount = 3;

template <typename Subject>
struct PlaceholderQuantity {
    std::string_view name;
    std::string (*format)(const Subject&);
};

std::string formatLeadingEigenvalues(const OperatorProfile& profile) {
    constexpr std::size_t maxEigenvalueCount = 6;
    std::vector<std::string> texts;
    for (const double eigenvalue : profile.spectrum.eigenvalues | std::views::take(maxEigenvalueCount)) {
        texts.push_back(formatNumber(eigenvalue));
    }
    return formatList(texts);
}

std::string formatLargestEigenvalue(const OperatorProfile& profile) {
    const std::vector<double>& eigenvalues = profile.spectrum.eigenvalues;
    return eigenvalues.empty() ? "0" : formatNumber(eigenvalues.front());
}

std::string formatProfileQuantity(std::string_view name, const OperatorProfile& operatorProfile) {
    using Profile = const OperatorProfile&;
    static constexpr std::array<PlaceholderQuantity<OperatorProfile>, 6> quantities{{
        {"rank", [](Profile profile) { return formatInteger(profile.spectrum.eigenvalues.size()); }},
        {"instances", [](Profile profile) { return formatInteger(profile.instanceCount); }},
        {"trace", [](Profile profile) { return formatNumber(profile.spectrum.trace); }},
        {"entropy",
         [](Profile profile) { return formatNumber(profile.spectrum.entropy, placeholderDigitCount); }},
        {"eigenvalues", formatLeadingEigenvalues},
        {"largest", formatLargestEigenvalue},
    }};
    return findEntryByName(quantities, name, "one-phrase quantity").format(operatorProfile);
}

std::string formatEntailmentHeadline(const PhraseComparison& comparison) {
    const Model& model = comparison.getModel();
    return buildAnswerReport(model, decideAnswer(model, comparison.getPremise(), comparison.getConclusion()))
        .headline;
}

std::string formatLowestDifferenceEigenvalue(const PhraseComparison& comparison) {
    return formatNumber(comparison.getDifferenceSpectrum().back(), placeholderDigitCount);
}

std::string formatRandomWordPercentage(const PhraseComparison& comparison) {
    const std::optional<SizeEffect> effect = estimateSizeEffect(comparison, Answer::Unknown);
    return effect ? std::format("{:.0f}%", 100 * effect->fraction) : "–";
}

/// Any other name is that of a measure.
std::string formatComparisonQuantity(std::string_view name, const PhraseComparison& comparison) {
    static constexpr std::array<PlaceholderQuantity<PhraseComparison>, 3> quantities{{
        {"verdict", formatEntailmentHeadline},
        {"lowest", formatLowestDifferenceEigenvalue},
        {"random", formatRandomWordPercentage},
    }};
    for (const auto& quantity : quantities) {
        if (quantity.name == name) {
            return quantity.format(comparison);
        }
    }
    const MeasurePtr measure = getMeasure(name);
    return formatScore(*measure, measure->computeScore(comparison, Forward), placeholderDigitCount);
}

/// `arguments` is "PHRASE[, PHRASE][; RULE[; SCALING]]".
std::string evaluatePlaceholder(const Model& model, const std::string& name, const std::string& arguments) {
    std::vector<std::string_view> fields = splitText(arguments, ";");
    fields.resize(3);
    CompositionOptions composition;
    if (const std::string_view ruleName = trimWhitespace(fields[1]); !ruleName.empty()) {
        composition.rule = getRule(ruleName);
    }
    if (const std::string_view scalingName = trimWhitespace(fields[2]); !scalingName.empty()) {
        composition.scaling = getScaling(scalingName);
    }
    const std::vector<std::string_view> phrases = splitText(fields[0], ",");
    if (phrases.size() > 1) {
        return formatComparisonQuantity(name, parseComparison(model, phrases[0], phrases[1], composition));
    }
    const Phrase phrase = parsePhrase(model, phrases.empty() ? "" : phrases[0]);
    return formatProfileQuantity(name, buildProfile(model, phrase, composition));
}

} // namespace

std::string expandPlaceholders(const Model& model, const std::string& text) {
    static const QRegularExpression placeholderPattern(R"(\{(\w+): ([^{}]+)\})");
    const QString source = QString::fromStdString(text);
    std::string expandedText;
    qsizetype offset = 0;
    for (const QRegularExpressionMatch& match : placeholderPattern.globalMatch(source)) {
        expandedText += source.sliced(offset, match.capturedStart() - offset).toStdString();
        try {
            expandedText +=
                evaluatePlaceholder(model, match.captured(1).toStdString(), match.captured(2).toStdString());
        } catch (const Error& error) {
            expandedText += std::format("[{}]", error.what());
        }
        offset = match.capturedEnd();
    }
    return expandedText + source.sliced(offset).toStdString();
}

} // namespace loewner
