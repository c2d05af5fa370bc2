#include "core/analysis/size_effect.h"

#include "core/analysis/comparison_answer.h"
#include "core/base/error.h"
#include "core/base/random.h"
#include "core/base/thread_pool.h"
#include "core/model/operator_builder.h"

#include <atomic>

namespace loewner {
namespace {

/// Replaces each word by a random lemma that has a vector and the same part of speech.
Phrase randomizePhraseWords(const Model& model, Phrase phrase, Random& random) {
    constexpr int maxAttemptCount = 200;
    const Lexicon& lexicon = model.getLexicon();
    for (const NodeId id : phrase.tree.findTermNodes()) {
        const PartOfSpeech pos = phrase.tree[id].term.value().getPartOfSpeech();
        for (int attempt = 0; attempt < maxAttemptCount; ++attempt) {
            const auto lemma = static_cast<LemmaId>(random.drawIndex(lexicon.getLemmaCount()));
            if (model.getOperatorBuilder()->findRow(lemma) &&
                !lexicon.getSenses(lexicon.getLemma(lemma), pos).empty()) {
                phrase = replaceTerm(phrase, id, {{{std::string(lexicon.getLemma(lemma)), pos}}});
                break;
            }
        }
    }
    return phrase;
}

/// Returns nullopt if the random phrase has no operator, as when a word is too large to negate at the
/// comparison's scale factor.
std::optional<bool> testRandomPremise(const PhraseComparison& comparison, std::uint32_t sampleIndex) {
    Random random(1, sampleIndex);
    try {
        const Derivation sample = comparison.getComposer().composePhrase(
            randomizePhraseWords(comparison.getModel(), comparison.getPremise(), random));
        return computeLargestK(sample.root.getOperator(), comparison.getConclusionOperator()).value_or(1) >
               1 - 1e-9;
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace

std::optional<SizeEffect> estimateSizeEffect(const PhraseComparison& comparison, Answer answer,
                                             const TaskContext& context) {
    constexpr std::size_t wordSampleCount = 200;
    constexpr std::size_t phraseSampleCount = 30;
    const auto hasNestedInstances = [&] {
        return comparison.isWordPair() &&
               comparison.getWordOperator(Forward).isSubsetOf(comparison.getWordOperator(Backward));
    };
    if (answer == Answer::Yes || !comparison.hasDenseOperators() ||
        !comparison.getOrderScores(Forward).isCrisp || comparison.getOrderScores(Backward).isCrisp ||
        hasNestedInstances() || comparison.getPremiseOperator().isZero() ||
        !comparison.getModel().getOperatorBuilder()->supportsFit()) {
        return std::nullopt;
    }
    std::atomic<int> validCount = 0;
    std::atomic<int> belowCount = 0;
    parallelFor(comparison.getPremise().isWord() ? wordSampleCount : phraseSampleCount,
                [&](std::size_t sampleIndex) {
                    context.throwIfCancelled();
                    if (const std::optional<bool> isBelow =
                            testRandomPremise(comparison, static_cast<std::uint32_t>(sampleIndex))) {
                        ++validCount;
                        belowCount += *isBelow ? 1 : 0;
                    }
                });
    if (validCount == 0) {
        return std::nullopt;
    }
    return SizeEffect{static_cast<double>(belowCount) / validCount};
}

} // namespace loewner
