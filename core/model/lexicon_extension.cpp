#include "core/model/lexicon_extension.h"

#include "core/base/cache.h"
#include "core/base/error.h"
#include "core/lexicon/lexicon_builder.h"
#include "core/lexicon/traversal.h"
#include "core/model/term.h"

#include <algorithm>

namespace loewner {
namespace {

/// Adds the synsets and links of `addition` to a copy of `base`.
class LexiconMerger {
public:
    LexiconMerger(const Lexicon& base, const Lexicon& addition)
        : base_(base), addition_(addition), builder_(LexiconBuilder::copyLexicon(base)) {}

    LexiconBuilder merge(LinkOrigin origin, const TaskContext& context) && {
        for (SynsetId term = 0; term < addition_.getSynsetCount(); ++term) {
            context.throwIfCancelled();
            candidatesByTerm_.push_back(findCandidateSenses(term));
        }
        std::vector<SynsetId> synsetByTerm;
        for (SynsetId term = 0; term < addition_.getSynsetCount(); ++term) {
            context.throwIfCancelled();
            const std::optional<SynsetId> sense = selectSense(term);
            synsetByTerm.push_back(sense ? *sense : addSynset(term));
            addSenses(term, synsetByTerm.back());
        }
        std::size_t linkCount = 0;
        for (SynsetId term = 0; term < addition_.getSynsetCount(); ++term) {
            for (const Link& link : addition_.getChildren(term)) {
                const SynsetId parent = synsetByTerm[term];
                const SynsetId child = synsetByTerm[link.target];
                const bool isListed = child < base_.getSynsetCount() &&
                                      std::ranges::contains(base_.getParents(child), parent, &Link::target);
                if (child != parent && !isListed) {
                    builder_.synsets[parent].children.push_back({child, link.kind, link.weight, origin});
                    ++linkCount;
                }
            }
        }
        const std::size_t newCount = builder_.synsets.size() - base_.getSynsetCount();
        builder_.readSummary =
            std::format("It adds {} and {} to {}, which already has {}.", formatCount(newCount, "term"),
                        formatCount(linkCount, "link"), base_.getName(),
                        formatCount(synsetByTerm.size() - newCount, "term"));
        return std::move(builder_);
    }

private:
    /// The senses of the term's name in `base_`, nouns first. A name such as "pug.n.01" has one.
    std::vector<SynsetId> findCandidateSenses(SynsetId term) const {
        const std::string name(addition_.getLemma(addition_.getLemmas(term).front()));
        SenseSelector selector =
            base_.findLemma(name) ? SenseSelector{.lemma = name} : splitSenseSuffix(name);
        if (selector.pos == PartOfSpeech::Any) {
            selector.pos = addition_.getPartOfSpeech(term);
        }
        const std::vector<Sense> senses = selector.findSenses(base_);
        if (senses.empty() && selector.senseNumber > 0 && base_.findLemma(selector.lemma)) {
            throw Error("Cannot link “{}”: {} has no such sense.", name, base_.getName());
        }
        return std::ranges::to<std::vector>(senses | std::views::transform(&Sense::synset));
    }

    std::vector<SynsetId> collectCandidates(std::span<const Link> links) const {
        std::vector<SynsetId> candidates;
        for (const Link& link : links) {
            candidates.append_range(candidatesByTerm_[link.target]);
        }
        return candidates;
    }

    /// The first sense that `base_` lists below one of the term's parents or above one of its children.
    /// Failing that, a term with an identifier is a concept of its own, and a bare word takes its first sense
    /// in a neighbour's lexicographer file, or else its first sense.
    std::optional<SynsetId> selectSense(SynsetId term) const {
        const std::vector<SynsetId>& senses = candidatesByTerm_[term];
        if (senses.empty()) {
            return std::nullopt;
        }
        const std::vector<SynsetId> parentSenses = collectCandidates(addition_.getParents(term));
        const std::vector<SynsetId> childSenses = collectCandidates(addition_.getChildren(term));
        const std::vector<SynsetId> ancestorsOfChildren = findAncestors(base_, childSenses);
        for (const SynsetId sense : senses) {
            if (std::ranges::contains(ancestorsOfChildren, sense) ||
                !findPathToAncestor(base_, sense, parentSenses).empty()) {
                return sense;
            }
        }
        if (!addition_.getIdentifier(term).empty()) {
            return std::nullopt;
        }
        const auto getFile = [&](SynsetId synset) { return base_.getLexicographerFile(synset); };
        for (const std::vector<SynsetId>* neighbors : {&parentSenses, &childSenses}) {
            const auto sense = std::ranges::find_first_of(senses, *neighbors, {}, getFile, getFile);
            if (sense != senses.end() &&
                base_.getPartOfSpeech(*sense) == base_.getPartOfSpeech(senses.front())) {
                return *sense;
            }
        }
        return senses.front();
    }

    /// A term without a part of speech takes that of a parent's sense, or else that of the first synset.
    SynsetId addSynset(SynsetId term) {
        PartOfSpeech pos = addition_.getPartOfSpeech(term);
        if (pos == PartOfSpeech::Any) {
            const std::vector<SynsetId> parentSenses = collectCandidates(addition_.getParents(term));
            pos = base_.getPartOfSpeech(parentSenses.empty() ? 0 : parentSenses.front());
        }
        LexiconBuilder::Synset& synset = builder_.synsets.emplace_back();
        synset.pos = pos;
        synset.gloss = addition_.getGloss(term);
        synset.identifier = addition_.getIdentifier(term);
        return static_cast<SynsetId>(builder_.synsets.size() - 1);
    }

    /// Makes each name of `term` a lemma of `synset`. The sense counts as a common one, since the user lists
    /// it.
    void addSenses(SynsetId term, SynsetId synset) {
        const PartOfSpeech pos = builder_.synsets[synset].pos;
        for (const std::string_view spelling : addition_.getSpellings(term)) {
            std::string lemma = normalizeLemma(spelling);
            if (synset < base_.getSynsetCount() && !base_.findLemma(lemma)) {
                lemma = splitSenseSuffix(lemma).lemma;
            }
            std::vector<Sense>& senses = builder_.sensesByLemma[lemma];
            const std::uint32_t maxCount =
                senses.empty() ? 0 : std::ranges::max(senses, {}, &Sense::count).count;
            if (const auto sense = std::ranges::find(senses, synset, &Sense::synset); sense != senses.end()) {
                sense->count = maxCount;
                continue;
            }
            // Existing senses keep their numbers.
            senses.insert(
                std::ranges::find_if(
                    senses, [&](const Sense& sense) { return builder_.synsets[sense.synset].pos > pos; }),
                {synset, maxCount});
            builder_.synsets[synset].lemmas.emplace_back(spelling);
        }
    }

    const Lexicon& base_;
    const Lexicon& addition_;
    LexiconBuilder builder_;
    std::vector<std::vector<SynsetId>> candidatesByTerm_;
};

} // namespace

Lexicon extendLexicon(const Lexicon& base, const Lexicon& taxonomy, const std::string& taxonomyName,
                      const TaskContext& context) {
    const auto build = [&](MappedArrayWriter& writer) {
        context.reportProgress("Adding " + taxonomyName, 0);
        LexiconBuilder builder = LexiconMerger(base, taxonomy).merge(LinkOrigin::Extension, context);
        builder.extensionName = taxonomyName;
        builder.write(writer);
    };
    const std::string identity = std::format("{} {} {}", base.getStorage().getChecksum(),
                                             taxonomy.getStorage().getChecksum(), taxonomyName);
    return Lexicon(getOrBuildCached({"extension-1", identity}, build, context));
}

Lexicon buildLinkLexicon(std::span<const WordLink> links) {
    LexiconBuilder builder;
    for (const WordLink& link : links) {
        const SynsetId child = builder.getOrAddSynset(link.hyponym);
        const SynsetId parent = builder.getOrAddSynset(link.hypernym);
        if (!std::ranges::contains(builder.synsets[parent].children, child, &Link::target)) {
            builder.synsets[parent].children.push_back({.target = child});
        }
    }
    return builder.buildInMemory();
}

Lexicon addAcceptedLinks(const Lexicon& base, const Lexicon& linkLexicon, const TaskContext& context) {
    const auto build = [&](MappedArrayWriter& writer) {
        context.reportProgress("Adding the accepted links", 0);
        LexiconBuilder builder = LexiconMerger(base, linkLexicon).merge(LinkOrigin::Accepted, context);
        builder.readSummary = base.getReadSummary();
        builder.write(writer);
    };
    const std::string identity =
        std::format("{} {}", base.getStorage().getChecksum(), linkLexicon.getStorage().getChecksum());
    return Lexicon(getOrBuildCached({"links-1", identity}, build, context));
}

} // namespace loewner
