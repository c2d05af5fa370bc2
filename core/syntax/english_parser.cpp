#include "core/syntax/english_parser.h"

#include "core/syntax/tree_draft.h"

#include <algorithm>

namespace loewner {
namespace {

/// The time of a parse grows steeply with this number.
constexpr int maxUnlinkedWordCount = 3;
/// A reading is offered if its cost is within this of the best.
constexpr double maxReadingCostGap = 5;

void appendDependencyParses(const Model& model, std::span<const Token> tokens, InputVariant variant,
                            int maxUnlinkedCount, std::vector<DependencyParse>& parses) {
    const GrammarInput input = buildGrammarInput(model, tokens, variant);
    if (std::ranges::none_of(input.tokenIndices, [](int index) { return index >= 0; })) {
        return;
    }
    const auto linkages = findLinkages(input.words, maxUnlinkedCount);
    for (const GrammarLinkage& linkage : *linkages) {
        parses.push_back(readLinkage(tokens, input, linkage));
        // The dictionary's own entries are better evidence than a guessed part of speech.
        parses.back().cost += variant == InputVariant::Generic ? 1 : 0;
    }
    std::ranges::stable_sort(parses, {}, &DependencyParse::cost);
}

bool hasSubject(const DependencyParse& parse) {
    return std::ranges::any_of(parse.dependencies, [&](const Dependency& dependency) {
        return dependency.role == SyntaxRole::Subject;
    });
}

/// The cheapest first. The other variants of the input are tried only if the sentence has no plausible parse.
std::vector<DependencyParse> findDependencyParses(const Model& model, std::span<const Token> tokens) {
    std::vector<DependencyParse> parses;
    const auto hasPlausibleParse = [&] {
        return !parses.empty() && parses[0].cost < 3 + 0.25 * static_cast<double>(tokens.size());
    };
    appendDependencyParses(model, tokens, InputVariant::Sentence, 0, parses);
    if (!hasPlausibleParse() || !hasSubject(parses[0])) {
        appendDependencyParses(model, tokens, InputVariant::NounPhrase, 0, parses);
    }
    if (!hasPlausibleParse()) {
        appendDependencyParses(model, tokens, InputVariant::Generic, 0, parses);
    }
    if (parses.empty()) {
        appendDependencyParses(model, tokens, InputVariant::Sentence, maxUnlinkedWordCount, parses);
    }
    return parses;
}

} // namespace

EnglishParses parseEnglish(const Model& model, std::span<const Token> tokens, std::size_t maxTreeCount) {
    const std::vector<DependencyParse> parses = findDependencyParses(model, tokens);
    EnglishParses result;
    if (parses.empty()) {
        return result;
    }
    const std::vector<std::size_t>& unlinkedTokens = parses[0].unlinkedTokens;
    result.hasUnlinkedToken = !unlinkedTokens.empty();
    result.worstTokenIndex = result.hasUnlinkedToken ? unlinkedTokens[0] : parses[0].costliestToken;
    constexpr std::size_t minWordCountPerUnlinkedToken = 5;
    const double maxCost = 1.5 + 1.25 * static_cast<double>(tokens.size());
    if (unlinkedTokens.size() * minWordCountPerUnlinkedToken > tokens.size() || parses[0].cost > maxCost) {
        return result;
    }
    // Parses that differ only in attachments have the same text, so only the best of them is kept.
    std::vector<const DependencyParse*> distinctParses;
    for (const DependencyParse& parse : parses) {
        if (result.trees.size() >= maxTreeCount || parse.cost > parses[0].cost + maxReadingCostGap) {
            break;
        }
        if (std::ranges::any_of(distinctParses, [&](const DependencyParse* other) {
                return std::ranges::equal(parse.dependencies, other->dependencies, {}, &Dependency::wordClass,
                                          &Dependency::wordClass);
            })) {
            continue;
        }
        distinctParses.push_back(&parse);
        const TreeDraft draft = normalizeDependencies(tokens, parse.dependencies);
        result.trees.push_back(buildSyntaxTree(model, draft, parse.dependencies, true));
        if (distinctParses.size() == 1 && maxTreeCount > 1) {
            result.trees.push_back(buildSyntaxTree(model, draft, parse.dependencies, false));
        }
    }
    return result;
}

} // namespace loewner
