#include "core/evaluation/practice_dataset.h"

#include "core/analysis/hypernym_path.h"
#include "core/base/error.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/lexicon/traversal.h"
#include "core/model/operator_builder.h"

#include <algorithm>
#include <ranges>

namespace loewner {
namespace {

/// Whether the synset is a noun, is the first sense of its first lemma, and that lemma has an operator.
bool isPracticeSynset(const Model& model, SynsetId synset) {
    const Lexicon& lexicon = model.getLexicon();
    const LemmaId lemma = lexicon.getLemmas(synset).front();
    const std::span<const Sense> senses = lexicon.getSenses(lemma);
    return areCompatible(lexicon.getPartOfSpeech(synset), PartOfSpeech::Noun) && !senses.empty() &&
           senses.front().synset == synset &&
           (model.getOperatorBuilder()->findRow(lemma) || model.getConfig().inlineModel);
}

/// The most frequent practice synsets that have a parent.
std::vector<SynsetId> findPracticeCandidates(const Model& model) {
    constexpr std::size_t maxCandidateCount = 6000;
    const Lexicon& lexicon = model.getLexicon();
    std::vector<SynsetId> candidates;
    for (SynsetId synset = 0; synset < lexicon.getSynsetCount(); ++synset) {
        if (isPracticeSynset(model, synset) && !lexicon.getParents(synset).empty()) {
            candidates.push_back(synset);
        }
    }
    std::ranges::stable_sort(candidates, std::greater(), [&](SynsetId synset) {
        return lexicon.getFrequencyScore(lexicon.getLemmas(synset).front());
    });
    return candidates | std::views::take(maxCandidateCount) | std::ranges::to<std::vector>();
}

} // namespace

DatasetPtr generatePracticeDataset(const Model& model, std::size_t truePairCount, std::uint32_t seed) {
    constexpr std::size_t maxAncestorIndex = 4;
    const Lexicon& lexicon = model.getLexicon();
    std::vector<SynsetId> candidates = findPracticeCandidates(model);
    Random random(seed);
    random.shuffle(candidates);

    Dataset dataset{.name = std::format("practice set (generated from {})", lexicon.getName()),
                    .protocol = getDefaultProtocol()};
    std::size_t addedTruePairCount = 0;
    const auto createTerm = [&](SynsetId synset) {
        return Term{.selectors = {{std::string(lexicon.getLemma(lexicon.getLemmas(synset).front()))}}};
    };
    // Another sense of either word can contradict the label, and then the pair is omitted.
    const auto addPair = [&](SynsetId a, SynsetId b, bool isTrue, const char* relation) {
        const Term premise = createTerm(a);
        const Term conclusion = createTerm(b);
        if (premise != conclusion && isPracticeSynset(model, a) && isPracticeSynset(model, b) &&
            findHypernymPath(lexicon, premise, conclusion).has_value() == isTrue) {
            dataset.items.push_back(
                {premise.formatText(), conclusion.formatText(), isTrue ? 1.0 : 0.0, relation});
            addedTruePairCount += isTrue ? 1 : 0;
        }
    };
    for (std::size_t index = 0; index < candidates.size() && addedTruePairCount < truePairCount; ++index) {
        const SynsetId hyponym = candidates[index];
        // Element 0 is the synset itself.
        const std::vector<SynsetId> ancestors = findAncestors(lexicon, {&hyponym, 1});
        if (ancestors.size() < 2) {
            continue;
        }
        const SynsetId hypernym =
            ancestors[1 + random.drawIndex(std::min(maxAncestorIndex, ancestors.size() - 1))];
        addPair(hyponym, hypernym, true, "listed");
        if (index % 3 == 0) {
            addPair(hypernym, hyponym, false, "reversed");
        } else if (index % 3 == 1) {
            addPair(hyponym, random.drawElement(lexicon.getChildren(ancestors[1])).target, false, "sibling");
        } else {
            addPair(random.drawElement(candidates), hypernym, false, "unrelated");
        }
    }
    if (addedTruePairCount == 0 || addedTruePairCount == dataset.items.size()) {
        throw Error("{} has too few links to generate a practice set.", capitalize(lexicon.getName()));
    }
    dataset.report.addUsedRows(dataset.items.size());
    return std::make_shared<const Dataset>(std::move(dataset));
}

} // namespace loewner
