#include "core/analysis/members.h"

#include "core/base/text.h"
#include "core/lexicon/offensive_words.h"
#include "core/lexicon/traversal.h"
#include "core/model/operator_builder.h"
#include "core/semantics/composer.h"
#include "core/semantics/sense_weights.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>

namespace loewner {
namespace {

/// A synset, or an instance that is in no synset below the words, such as the argument of a verb.
struct MemberCandidate {
    double weight = 0;
    std::optional<SynsetId> synset;
    EmbeddingRow row = 0;
};

std::uint32_t getTaggedCount(const Lexicon& lexicon, LemmaId lemma, SynsetId synset) {
    const std::span<const Sense> senses = lexicon.getSenses(lemma);
    const auto sense = std::ranges::find(senses, synset, &Sense::synset);
    return sense == senses.end() ? 0 : sense->count;
}

/// (n + 1) / Σ (n + 1) over all the lemma's senses. Its one vector describes this sense to that extent.
double computeSenseShare(const Lexicon& lexicon, LemmaId lemma, SynsetId synset) {
    double total = 0;
    for (const Sense& sense : lexicon.getSenses(lemma)) {
        total += sense.count + 1;
    }
    return (getTaggedCount(lexicon, lemma, synset) + 1) / std::max(total, 1.0);
}

class MemberRanker {
public:
    MemberRanker(const Model& model, const WeightedInstances& sum)
        : model_(model), lexicon_(model.getLexicon()), sum_(sum),
          synsets_(weighDescendants(lexicon_, weighSelectedSenses(lexicon_, sum.terms))) {}

    std::vector<Member> rankMembers(std::size_t maxCount) const {
        std::vector<MemberCandidate> candidates = collectCandidates();
        std::ranges::stable_sort(candidates, std::greater(), &MemberCandidate::weight);
        // "dog" says nothing as a member of "small dogs", and "canine" is no alternative to it.
        std::vector<Member> members = labelCandidates(candidates, collectContainingLabels(), maxCount);
        if (members.empty() && sum_.negatedTerms.empty()) {
            members = labelCandidates(candidates, {}, maxCount);
        }
        for (Member& member : members | std::views::reverse) {
            member.weight /= members.front().weight;
        }
        return members;
    }

private:
    std::optional<std::size_t> findInstanceIndex(LemmaId lemma) const {
        const std::optional<EmbeddingRow> row = sum_.builder->findRow(lemma);
        const auto match = std::ranges::lower_bound(sum_.instances, row.value_or(0), {}, &Instance::row);
        return row && match != sum_.instances.end() && match->row == row
                   ? std::optional<std::size_t>(match - sum_.instances.begin())
                   : std::nullopt;
    }

    double getInstanceWeight(std::size_t index) const {
        return sum_.weights[index] * sum_.instances[index].weight;
    }

    /// The mean weight of the synset's lemmas, times its familiarity.
    double weighSynset(SynsetId synset, std::vector<bool>& isInSynset) const {
        constexpr double compoundFactor = 0.6;
        constexpr double individualFactor = 0.5;
        double weightSum = 0;
        double relevanceSum = 0;
        double nameFactor = 0;
        double occurrenceCount = 1 + static_cast<double>(lexicon_.getChildren(synset).size());
        for (const LemmaId lemma : lexicon_.getLemmas(synset)) {
            if (const std::optional<std::size_t> index = findInstanceIndex(lemma)) {
                isInSynset[*index] = true;
                const std::uint32_t count = getTaggedCount(lexicon_, lemma, synset);
                const double share = computeSenseShare(lexicon_, lemma, synset);
                weightSum += (count + 1) * share * getInstanceWeight(*index);
                relevanceSum += (count + 1) * share;
                occurrenceCount += count;
                const bool isCompound = lexicon_.getLemma(lemma).contains('_');
                nameFactor = std::max(nameFactor, std::sqrt(share) * (isCompound ? compoundFactor : 1));
            }
        }
        if (std::ranges::contains(lexicon_.getParents(synset), LinkKind::Instance, &Link::kind)) {
            nameFactor *= individualFactor;
        }
        return relevanceSum > 0
                   ? weightSum / relevanceSum * nameFactor * std::sqrt(std::sqrt(occurrenceCount))
                   : 0;
    }

    std::vector<MemberCandidate> collectCandidates() const {
        std::vector<MemberCandidate> candidates;
        candidates.reserve(synsets_.size());
        std::vector<bool> isInSynset(sum_.instances.size());
        for (const auto& [synset, senseWeight] : synsets_) {
            candidates.push_back({.weight = senseWeight * weighSynset(synset, isInSynset), .synset = synset});
        }
        for (std::size_t index = 0; index < sum_.instances.size(); ++index) {
            if (!isInSynset[index]) {
                candidates.push_back({.weight = getInstanceWeight(index), .row = sum_.instances[index].row});
            }
        }
        std::erase_if(candidates, [](const MemberCandidate& candidate) { return candidate.weight <= 0; });
        return candidates;
    }

    /// The names of the words themselves, or for alternatives those of the negated words and their ancestors.
    std::set<std::string> collectContainingLabels() const {
        const bool areAlternatives = !sum_.negatedTerms.empty();
        std::set<std::string> labels;
        for (const Term& term : areAlternatives ? sum_.negatedTerms : sum_.terms) {
            for (const SenseSelector& selector : term.selectors) {
                labels.insert(selector.lemma);
            }
            if (areAlternatives) {
                for (const SynsetId synset : findAncestors(lexicon_, term.findSynsets(lexicon_))) {
                    for (const LemmaId lemma : lexicon_.getLemmas(synset)) {
                        labels.emplace(lexicon_.getLemma(lemma));
                    }
                }
            }
        }
        return labels;
    }

    /// The synset's lemmas that are instances, the most familiar first. Empty if it is offensive.
    std::vector<LemmaId> findSynsetNames(SynsetId synset) const {
        const std::span<const LemmaId> lemmas = lexicon_.getLemmas(synset);
        if (isOffensiveLemma(lexicon_, lemmas.front(), synset)) {
            return {};
        }
        std::vector<LemmaId> names;
        std::ranges::copy_if(lemmas, std::back_inserter(names), [&](LemmaId lemma) {
            return findInstanceIndex(lemma) && !isOffensiveLemma(lexicon_, lemma, synset);
        });
        // The lexicon's first lemma is the neutral name, and yields only to a far more frequent one.
        constexpr std::uint32_t firstLemmaFactor = 4;
        std::ranges::stable_sort(names, std::greater(), [&](LemmaId lemma) {
            return (getTaggedCount(lexicon_, lemma, synset) + 1) *
                   (lemma == lemmas.front() ? firstLemmaFactor : 1);
        });
        return names;
    }

    std::optional<Member> createMember(const MemberCandidate& candidate) const {
        if (!candidate.synset) {
            const std::string word(model_.getEmbeddings().getWord(candidate.row));
            return Member{.word = formatLemma(word), .term = {{{word}}}, .weight = candidate.weight};
        }
        const std::vector<LemmaId> names = findSynsetNames(*candidate.synset);
        if (names.empty()) {
            return std::nullopt;
        }
        const std::string_view lemma = lexicon_.getLemma(names.front());
        Member member{.word = formatLemma(lemma),
                      .term = {{createSelector(lexicon_, *candidate.synset, lemma)}},
                      .weight = candidate.weight};
        for (const LemmaId synonym : names | std::views::drop(1)) {
            member.synonyms.push_back(formatLemma(lexicon_.getLemma(synonym)));
        }
        return member;
    }

    /// Each label is used once, and those in `usedLabels` not at all.
    std::vector<Member> labelCandidates(std::span<const MemberCandidate> candidates,
                                        std::set<std::string> usedLabels, std::size_t maxCount) const {
        std::vector<Member> members;
        for (std::size_t index = 0; index < candidates.size() && members.size() < maxCount; ++index) {
            std::optional<Member> member = createMember(candidates[index]);
            if (member && usedLabels.insert(member->term.getLemma()).second) {
                members.push_back(std::move(*member));
            }
        }
        return members;
    }

    const Model& model_;
    const Lexicon& lexicon_;
    const WeightedInstances& sum_;
    std::vector<WeightedSynset> synsets_;
};

Derivation deriveMembers(const Model& model, const Phrase& phrase, const MemberOptions& options,
                         const TaskContext& context) {
    // Weights are relative, so every scaling by a number gives the same. That of `global` is cached.
    const ScalingPtr& scaling = options.composition.scaling;
    const Composer composer(model, {&phrase, 1},
                            {options.composition.rule, scaling->isWhitening ? scaling : getScaling("global")},
                            context);
    return composer.composePhrase(phrase, context, DerivationPurpose::Members);
}

MemberList listStepMembers(const Model& model, const DerivationNode& step, const MemberOptions& options) {
    const std::optional<WeightedInstances>& sum = step.meaning->getInstances();
    if (!sum) {
        return {.formula = step.formula};
    }
    const bool areAlternatives = !sum->negatedTerms.empty();
    return {.formula = step.formula,
            .members = MemberRanker(model, *sum).rankMembers(options.maxMemberCount),
            .terms = areAlternatives ? sum->negatedTerms : sum->terms,
            .areAlternatives = areAlternatives};
}

} // namespace

const ParameterSchema<MemberOptions>& MemberOptions::getSchema() {
    static const ParameterSchema<MemberOptions> schema{
        {&MemberOptions::maxMemberCount,
         {.name = "top",
          .valueName = "N",
          .label = "Member count",
          .help = "The maximum number of members",
          .minimum = 1}},
        {&MemberOptions::composition},
    };
    return schema;
}

MemberList findMembers(const Model& model, const Phrase& phrase, const MemberOptions& options,
                       const DerivationSelector& step, const TaskContext& context) {
    const Derivation derivation = deriveMembers(model, phrase, options, context);
    return listStepMembers(model, findDerivationNode(derivation, step), options);
}

std::vector<MemberList> findMembersAtEachStep(const Model& model, const Phrase& phrase,
                                              const MemberOptions& options, const TaskContext& context) {
    const Derivation derivation = deriveMembers(model, phrase, options, context);
    auto ids = std::views::iota(0UZ, phrase.tree.getNodeCount()) | std::ranges::to<std::vector>();
    // The formula of a step contains those of its operands.
    std::ranges::stable_sort(ids, {},
                             [&](NodeId id) { return derivation.applicationNodes[id].formula.size(); });
    std::set<std::string> formulas{derivation.root.formula};
    std::vector<MemberList> lists;
    for (const NodeId id : ids) {
        const DerivationNode& step = derivation.applicationNodes[id];
        if (step.exists() && step.meaning->getInstances() && formulas.insert(step.formula).second) {
            context.throwIfCancelled();
            lists.emplace_back(listStepMembers(model, step, options)).appliedNode = id;
        }
    }
    lists.push_back(listStepMembers(model, derivation.root, options));
    return lists;
}

} // namespace loewner
