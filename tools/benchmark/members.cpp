// The rule `restrict` and the members of a phrase, from words that are not in the cache.

#include "core/analysis/members.h"

#include "core/semantics/composer.h"
#include "tools/benchmark/benchmark.h"

namespace loewner {
namespace {

/// A random word as the subject of a verb, or negated.
Phrase drawMembersPhrase(BenchmarkContext& benchmark, WordSize size, bool isNegation) {
    const Model& model = *getDefaultModel();
    const Term subject = parseTerm(model, benchmark.drawWord(size));
    const Term verb =
        parseTerm(model, benchmark.random.drawElement(std::array{"bite.v", "eat.v", "see.v", "move.v"}));
    model.evictWord(subject);
    model.evictWord(verb);
    if (isNegation) {
        return Phrase::fromTree(SyntaxTree({{.term = subject, .isNegated = true}}));
    }
    return Phrase::fromTree(
        SyntaxTree({{.wordClass = WordClass::Noun, .role = SyntaxRole::Subject, .parent = 1, .term = subject},
                    {.wordClass = WordClass::Verb, .term = verb}}));
}

} // namespace

void benchmarkMembers(BenchmarkContext& benchmark) {
    const Model& model = *getDefaultModel();
    const auto composeOperator = [&](const Phrase& phrase) {
        composeSinglePhrase(model, phrase, {getRule("restrict")}).root.getOperator();
    };
    const auto listMembers = [&](const Phrase& phrase) { findMembers(model, phrase); };
    for (const WordSize size : {WordSize::Small, WordSize::Medium, WordSize::Largest}) {
        const auto measureCase = [&](std::string_view caseName, bool isNegation, const auto& action) {
            std::vector<double> seconds(21);
            for (double& duration : seconds) {
                const Phrase phrase = drawMembersPhrase(benchmark, size, isNegation);
                duration = measureSeconds([&] { action(phrase); });
            }
            benchmark.addResult(
                std::format("{}, {} words", caseName, wordSizeNames[std::to_underlying(size)]), seconds, "");
        };
        measureCase("the operator of subject and verb under restrict", false, composeOperator);
        measureCase("the members of subject and verb", false, listMembers);
        measureCase("the alternatives to a word", true, listMembers);
    }
}

} // namespace loewner
