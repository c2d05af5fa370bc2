#include "core/analysis/parent_text_features.h"

#include "core/base/text.h"
#include "core/lexicon/traversal.h"

#include <algorithm>

namespace loewner {
namespace {

class ParentMentionFinder {
public:
    explicit ParentMentionFinder(const NameIndex& names) : names_(names) {}

    void addNameMentions(std::span<const std::string> words) {
        constexpr std::size_t minSuffixLength = 3;
        const std::span<const std::string> headPhrase = NameIndex::findHeadPhrase(words);
        result.headWord = headPhrase.back();
        bool hasHead = false;
        forEachRun(words, [&](std::size_t begin, std::span<const std::string> run) {
            const bool isHead = !hasHead && begin + run.size() == headPhrase.size();
            if (run.size() < words.size() &&
                addMention(run, isHead ? ParentCandidate::IsHead : ParentCandidate::IsInName, 1)) {
                hasHead |= isHead;
            }
        });
        for (std::size_t begin = 1; begin + minSuffixLength <= result.headWord.size(); ++begin) {
            if (addMention(std::array{result.headWord.substr(begin)}, ParentCandidate::IsSuffix, 1)) {
                break;
            }
        }
    }

    /// A definition names its genus near its start.
    void addDefinitionMentions(std::string_view definition) {
        constexpr std::size_t maxDefinitionByteCount = 200;
        const std::vector<std::string> words =
            names_.splitWords(definition.substr(0, maxDefinitionByteCount));
        forEachRun(words, [&](std::size_t begin, std::span<const std::string> run) {
            addMention(run, ParentCandidate::DefinitionMention, 3.0 / static_cast<double>(3 + begin));
        });
    }

    void addDictionaryLinks(const Lexicon& dictionary, std::span<const SynsetId> senses) {
        constexpr int maxDistance = 5;
        for (int distance = 1; distance <= maxDistance; ++distance) {
            const std::vector<SynsetId> ancestors = findAncestors(dictionary, senses, distance);
            for (const SynsetId ancestor : ancestors | std::views::drop(senses.size())) {
                for (const LemmaId lemma : dictionary.getLemmas(ancestor)) {
                    addMention(names_.splitWords(dictionary.getLemma(lemma)), ParentCandidate::DictionaryLink,
                               1.0 / distance);
                }
            }
        }
    }

    ParentTextFeatures result;

private:
    /// Visits the runs of consecutive words by ascending start.
    static void forEachRun(std::span<const std::string> words, const auto& visit) {
        constexpr std::size_t maxRunLength = 6;
        for (std::size_t begin = 0; begin < words.size(); ++begin) {
            for (std::size_t length = 1; length <= std::min(maxRunLength, words.size() - begin); ++length) {
                visit(begin, words.subspan(begin, length));
            }
        }
    }

    /// Returns whether any synset has that name.
    bool addMention(std::span<const std::string> name, ParentCandidate::Feature feature, double value) {
        const std::span<const SynsetId> synsets = names_.findSynsets(name);
        for (const SynsetId synset : synsets) {
            double& maximum = result.featuresByParent[synset][feature];
            maximum = std::max(maximum, value);
        }
        return !synsets.empty();
    }

    const NameIndex& names_;
};

} // namespace

ParentTextFeatures computeParentTextFeatures(const Model& model, const NameIndex& names,
                                             const ParentQuery& query) {
    const std::string name = splitSenseSuffix(query.word).lemma;
    const std::vector<std::string> words = names.splitWords(name);
    if (words.empty()) {
        return {};
    }
    ParentMentionFinder finder(names);
    finder.addNameMentions(words);
    finder.addDefinitionMentions(query.definition);

    // A source that is the dictionary itself lists the links of the word's other senses already.
    const Lexicon& dictionary = model.getDictionary();
    if (dictionary.getName() != model.getLexicon().getName()) {
        const std::vector<SynsetId> senses = Term{
            {{dictionary.findLemma(name) ? name : joinStrings(words, "_"),
              PartOfSpeech::Noun}}}.findSynsets(dictionary);
        finder.addDictionaryLinks(dictionary, senses);
        for (const SynsetId sense : senses | std::views::take(query.definition.empty() ? senses.size() : 0)) {
            finder.addDefinitionMentions(dictionary.getDefinition(sense));
        }
    }
    return std::move(finder.result);
}

} // namespace loewner
