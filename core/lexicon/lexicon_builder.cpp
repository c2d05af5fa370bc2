#include "core/lexicon/lexicon_builder.h"

#include "core/base/text.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace loewner {
namespace {

std::vector<std::string> collectSortedLemmas(const LexiconBuilder& builder) {
    auto lemmas = std::ranges::to<std::vector<std::string>>(std::views::keys(builder.sensesByLemma));
    for (const LexiconBuilder::Synset& synset : builder.synsets) {
        for (const std::string& spelling : synset.lemmas) {
            if (std::string lemma = normalizeLemma(spelling); !builder.sensesByLemma.contains(lemma)) {
                lemmas.push_back(std::move(lemma));
            }
        }
        for (const std::string& noun : std::views::keys(synset.arguments)) {
            if (!builder.sensesByLemma.contains(noun)) {
                lemmas.push_back(noun);
            }
        }
    }
    std::ranges::sort(lemmas);
    lemmas.erase(std::ranges::unique(lemmas).begin(), lemmas.end());
    return lemmas;
}

/// Tagged occurrences dominate. Untagged lemmas are ordered by sense count, child count and brevity.
float computeFrequencyScore(const LexiconBuilder& builder, const std::string& lemma,
                            std::span<const Sense> senses) {
    double score = 1 / static_cast<double>(lemma.size() + 1);
    for (const Sense& sense : senses) {
        score += sense.count + 0.2 + 0.1 * std::log1p(builder.synsets[sense.synset].children.size());
    }
    return static_cast<float>(score);
}

void writeLemmaArrays(const LexiconBuilder& builder, std::span<const std::string> lemmas,
                      MappedArrayWriter& writer) {
    std::vector<std::span<const Sense>> senses;
    std::vector<float> frequencyScores;
    for (const std::string& lemma : lemmas) {
        const auto entry = builder.sensesByLemma.find(lemma);
        senses.push_back(entry == builder.sensesByLemma.end() ? std::span<const Sense>() : entry->second);
        frequencyScores.push_back(computeFrequencyScore(builder, lemma, senses.back()));
    }
    StringTable::write(writer, "lemmas", lemmas);
    JaggedArrayView<Sense>::write(writer, "senses", senses);
    writer.write("frequencyScores", frequencyScores);
}

void writeSynsetArrays(std::span<const LexiconBuilder::Synset> synsets, std::span<const std::string> lemmas,
                       MappedArrayWriter& writer) {
    using Synset = LexiconBuilder::Synset;
    std::unordered_map<std::string_view, LemmaId> idByLemma(lemmas.size());
    for (const std::string& lemma : lemmas) {
        idByLemma.emplace(lemma, static_cast<LemmaId>(idByLemma.size()));
    }
    std::vector<PartOfSpeech> posBySynset;
    std::vector<LexicographerFile> lexicographerFiles;
    std::vector<std::string> titles;
    std::vector<std::string> spellings(synsets.size());
    std::vector<std::vector<LemmaId>> lemmasBySynset(synsets.size());
    std::vector<std::vector<Link>> parents(synsets.size());
    std::vector<std::vector<Argument>> arguments(synsets.size());
    for (SynsetId synsetId = 0; synsetId < synsets.size(); ++synsetId) {
        const Synset& synset = synsets[synsetId];
        posBySynset.push_back(synset.pos);
        lexicographerFiles.push_back(synset.lexicographerFile);
        titles.push_back(formatLemma(synset.lemmas.front()));
        for (const std::string& spelling : synset.lemmas) {
            spellings[synsetId].append(spelling).push_back(Lexicon::spellingSeparator);
            const LemmaId lemma = idByLemma.at(normalizeLemma(spelling));
            if (!std::ranges::contains(lemmasBySynset[synsetId], lemma)) {
                lemmasBySynset[synsetId].push_back(lemma);
            }
        }
        for (const Link& link : synset.children) {
            parents[link.target].push_back({synsetId, link.kind, link.weight, link.origin});
        }
        for (const auto& [noun, count] : synset.arguments) {
            arguments[synsetId].push_back({idByLemma.at(noun), count});
        }
    }
    writer.write("posBySynset", posBySynset);
    JaggedArrayView<char>::write(writer, "titles", titles);
    JaggedArrayView<char>::write(writer, "spellings", spellings);
    writer.write("lexicographerFiles", lexicographerFiles);
    JaggedArrayView<char>::write(writer, "identifiers", std::views::transform(synsets, &Synset::identifier));
    JaggedArrayView<char>::write(writer, "glosses", std::views::transform(synsets, &Synset::gloss));
    JaggedArrayView<LemmaId>::write(writer, "lemmasBySynset", lemmasBySynset);
    JaggedArrayView<Link>::write(writer, "children", std::views::transform(synsets, &Synset::children));
    JaggedArrayView<Link>::write(writer, "parents", parents);
    JaggedArrayView<Relation>::write(writer, "relations", std::views::transform(synsets, &Synset::relations));
    JaggedArrayView<Argument>::write(writer, "arguments", arguments);
}

} // namespace

LexiconBuilder LexiconBuilder::copyLexicon(const Lexicon& source, std::span<const PartOfSpeech> omittedPos) {
    LexiconBuilder builder{.name = std::string(source.getName()),
                           .isClosedWorld = source.isClosedWorld(),
                           .hasNoisyLinks = source.hasNoisyLinks(),
                           .maxDepth = source.getMaxDepth(),
                           .extensionName = std::string(source.getExtensionName()),
                           .language = std::string(source.getLanguage())};
    std::vector<std::optional<SynsetId>> copyBySynset(source.getSynsetCount());
    SynsetId copyCount = 0;
    for (SynsetId synset = 0; synset < source.getSynsetCount(); ++synset) {
        if (!std::ranges::contains(omittedPos, source.getPartOfSpeech(synset))) {
            copyBySynset[synset] = copyCount++;
        }
    }
    const auto copyEdges = [&]<typename Edge>(std::span<const Edge> edges) {
        std::vector<Edge> copies;
        for (const Edge& edge : edges) {
            if (const std::optional<SynsetId> target = copyBySynset[edge.target]) {
                copies.emplace_back(edge).target = *target;
            }
        }
        return copies;
    };
    for (SynsetId synset = 0; synset < source.getSynsetCount(); ++synset) {
        if (copyBySynset[synset]) {
            builder.synsets.push_back(
                {.pos = source.getPartOfSpeech(synset),
                 .lemmas = std::ranges::to<std::vector<std::string>>(source.getSpellings(synset)),
                 .gloss = std::string(source.getGloss(synset)),
                 .children = copyEdges(source.getChildren(synset)),
                 .relations = copyEdges(source.getRelations(synset)),
                 .lexicographerFile = source.getLexicographerFile(synset),
                 .identifier = std::string(source.getIdentifier(synset))});
        }
    }
    for (LemmaId lemma = 0; lemma < source.getLemmaCount(); ++lemma) {
        for (const Sense& sense : source.getSenses(lemma)) {
            if (const std::optional<SynsetId> copyId = copyBySynset[sense.synset]) {
                builder.sensesByLemma[std::string(source.getLemma(lemma))].push_back({*copyId, sense.count});
            }
        }
    }
    return builder;
}

SynsetId LexiconBuilder::getOrAddSynset(std::string_view word, PartOfSpeech pos) {
    std::vector<Sense>& senses = sensesByLemma[normalizeLemma(word)];
    for (const Sense& sense : senses) {
        if (synsets[sense.synset].pos == pos) {
            return sense.synset;
        }
    }
    senses.push_back({.synset = static_cast<SynsetId>(synsets.size())});
    synsets.push_back({.pos = pos, .lemmas = {std::string(trimWhitespace(word))}});
    return senses.back().synset;
}

void LexiconBuilder::write(MappedArrayWriter& writer) const {
    writer.write("name", name);
    writer.write("extensionName", extensionName);
    writer.write("language", language);
    writer.writeValue("isClosedWorld", isClosedWorld);
    writer.writeValue("hasNoisyLinks", hasNoisyLinks);
    writer.writeValue("maxDepth", maxDepth);
    writer.write("argumentPos", argumentPos);
    writer.write("readSummary", readSummary);
    const std::vector<std::string> lemmas = collectSortedLemmas(*this);
    writeLemmaArrays(*this, lemmas, writer);
    writeSynsetArrays(synsets, lemmas, writer);
    StringTable::write(writer, "irregularForms",
                       std::ranges::to<std::vector<std::string>>(std::views::keys(irregularForms)));
    JaggedArrayView<char>::write(writer, "irregularBases", std::views::values(irregularForms));
}

Lexicon LexiconBuilder::buildInMemory() const {
    return Lexicon(MappedArrayFile::buildInMemory([this](MappedArrayWriter& writer) { write(writer); }));
}

} // namespace loewner
