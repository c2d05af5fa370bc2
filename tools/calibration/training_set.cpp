#include "tools/calibration/training_set.h"

#include "core/analysis/word_relation.h"
#include "core/base/input_file.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/lexicon/traversal.h"
#include "tests/support/held_out_members.h"

#include <algorithm>
#include <set>

namespace loewner {
namespace {

using WordPairSet = std::set<std::pair<std::string, std::string>>;

/// The cells of the named columns of a tab-separated file, row by row.
std::vector<std::vector<std::string>> readColumns(const std::string& path,
                                                  const std::vector<std::string_view>& names) {
    const std::string text = InputFile(path).readText();
    const std::vector<std::string_view> lines = splitText(text, "\r\n");
    const std::vector<std::string_view> header = splitText(lines.at(0), "\t");
    std::vector<std::vector<std::string>> rows;
    for (const std::string_view line : lines | std::views::drop(1)) {
        const std::vector<std::string_view> cells = splitText(line, "\t");
        std::vector<std::string>& row = rows.emplace_back();
        for (const std::string_view name : names) {
            row.emplace_back(cells.at(std::ranges::find(header, name) - header.begin()));
        }
    }
    return rows;
}

TrainingExample createExample(const Model& model, const LabeledPair& pair, TrainingExample::Source source,
                              double weight) {
    const std::optional<WordRelation> listed = lookUpWordRelation(model.getLexicon(), pair.a, pair.b);
    return {.source = source,
            .isTrue = pair.isTrue,
            .weight = weight,
            .categoryIndex = pair.categoryIndex,
            .listedAnswer = listed.transform([](const WordRelation& relation) { return relation.answer; }),
            .evidence = listed ? std::vector<Evidence>() : collectEvidence(model, pair.a, pair.b)};
}

/// A rating of 4.5 out of 6 counts as true.
std::vector<LabeledPair> readHyperLexTrainFold(const Model& model, const std::string& path) {
    std::vector<LabeledPair> pairs;
    for (const auto& row : readColumns(path, {"word1", "word2", "pos", "score", "fold"})) {
        const PartOfSpeech pos = row[2] == "V" ? PartOfSpeech::Verb : PartOfSpeech::Noun;
        const std::optional<Term> a = findTerm(model, row[0], pos);
        const std::optional<Term> b = findTerm(model, row[1], pos);
        if (row[4] == "train" && a && b) {
            pairs.push_back({*a, *b, parseNumber<double>(row[3]).value() >= 4.5});
        }
    }
    return pairs;
}

WordPairSet readTestPairs(const std::string& directory) {
    WordPairSet pairs;
    for (const std::string fileName : {"/bless.tsv", "/wbless.tsv", "/bibless.tsv"}) {
        for (const auto& row : readColumns(directory + fileName, {"word1", "word2"})) {
            pairs.insert(std::minmax(row[0], row[1]));
        }
    }
    for (const auto& row : readColumns(directory + "/hyperlex_rnd.tsv", {"word1", "word2", "fold"})) {
        if (row[2] != "train") {
            pairs.insert(std::minmax(row[0], row[1]));
        }
    }
    return pairs;
}

/// Tagged nouns with a common ancestor within two or three links, in their first senses. All count as false.
std::vector<LabeledPair> drawCousins(const Lexicon& lexicon, std::size_t pairCount) {
    const auto isFamiliar = [&](SynsetId synset) {
        const std::vector<Sense> senses =
            lexicon.getSenses(lexicon.getLemma(lexicon.getLemmas(synset).front()), PartOfSpeech::Noun);
        return !senses.empty() && senses.front().synset == synset && senses.front().count > 0;
    };
    const auto createTerm = [&](SynsetId synset) {
        return Term{{{std::string(lexicon.getLemma(lexicon.getLemmas(synset).front())), PartOfSpeech::Noun}}};
    };
    Random random(1);
    std::vector<LabeledPair> pairs;
    while (pairs.size() < pairCount) {
        const auto category = static_cast<SynsetId>(random.drawIndex(lexicon.getSynsetCount()));
        if (lexicon.getChildren(category).size() < 3 || !isFamiliar(category)) {
            continue;
        }
        std::vector<SynsetId> cousins =
            findDescendants(lexicon, findAncestors(lexicon, {&category, 1}, 2), false, 2);
        std::erase_if(cousins, std::not_fn(isFamiliar));
        pairs.push_back({createTerm(random.drawElement(cousins)), createTerm(category)});
    }
    return pairs;
}

} // namespace

std::vector<LabeledPair> readCategoryPairs(const Model& model, const std::string& path) {
    std::map<std::string, std::size_t> indexByCategory;
    std::vector<LabeledPair> pairs;
    for (const auto& row : readColumns(path, {"word1", "word2", "label"})) {
        pairs.push_back({parseTerm(model, row[0]), parseTerm(model, row[1]), row[2] == "True",
                         indexByCategory.try_emplace(row[1], indexByCategory.size()).first->second});
    }
    return pairs;
}

std::vector<TrainingExample> buildTrainingSet(std::span<const LabeledPair> categoryPairs,
                                              const std::string& hypernymyDirectory) {
    using enum TrainingExample::Source;
    constexpr double relativeWeight = 0.25;
    constexpr std::size_t cousinCount = 1000;
    constexpr std::size_t taxonomyCategoryCount = 80;
    const Model& model = *getDefaultModel();
    std::vector<TrainingExample> examples;
    for (const LabeledPair& pair : categoryPairs) {
        examples.push_back(createExample(model, pair, Categories, 1));
    }

    const WordPairSet testPairs = readTestPairs(hypernymyDirectory);
    std::vector<LabeledPair> relatives =
        readHyperLexTrainFold(model, hypernymyDirectory + "/hyperlex_rnd.tsv");
    relatives.append_range(drawCousins(model.getLexicon(), cousinCount));
    for (const LabeledPair& pair : relatives) {
        if (!testPairs.contains(std::minmax(pair.a.getLemma(), pair.b.getLemma()))) {
            examples.push_back(createExample(model, pair, Relatives, relativeWeight));
        }
    }

    const TemporaryDirectory directory;
    for (const HeldOutMembers::Size size : {HeldOutMembers::Size::Small, HeldOutMembers::Size::Large}) {
        const HeldOutMembers heldOut(size, taxonomyCategoryCount, 0, directory);
        const ModelPtr taxonomyModel = loadModel(heldOut.config);
        for (const auto& [word, category, kind, categoryIndex] : heldOut.cases) {
            const LabeledPair pair{word, category, kind == HeldOutMembers::Case::Kind::Member};
            examples.push_back(createExample(*taxonomyModel, pair, RemovedMembers, 1));
        }
    }
    return examples;
}

} // namespace loewner
