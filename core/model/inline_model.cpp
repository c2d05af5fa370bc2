#include "core/model/inline_model.h"

#include "core/base/error.h"
#include "core/base/json.h"
#include "core/base/text.h"
#include "core/lexicon/lexicon_builder.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace loewner {
namespace {

/// Whether any value is non-zero after rounding to float.
bool hasInlineVector(const InlineModel::Entry& entry) {
    return std::ranges::any_of(entry.values, [](double value) { return static_cast<float>(value) != 0; });
}

void validateInlineValues(const InlineModel::Entry& entry, std::size_t dimensionCount) {
    constexpr double maxMagnitude = 1e15;
    if (entry.values.size() != dimensionCount) {
        throw Error("“{}” has {}; expected {}.", entry.word, formatCount(entry.values.size(), "value"),
                    dimensionCount);
    }
    for (const double value : entry.values) {
        if (std::isnan(value) || std::abs(value) > maxMagnitude) {
            throw Error("“{}” has the value {}; expected a number within ±1e15.", entry.word, value);
        }
    }
}

} // namespace

const InlineModel& InlineModel::getPetsExample() {
    static const InlineModel example = fromJson(json::readResource("examples/pets.json"));
    return example;
}

InlineModel InlineModel::fromJson(const json::Reader& object) {
    const auto readEntry = [](const json::Reader& entry) {
        return Entry{entry["word"].getString(), entry["values"].getNumbers(),
                     entry["instances"].getStrings()};
    };
    InlineModel model{object["dimensions"].getStrings(), object["words"].readElements(readEntry)};
    model.validate();
    return model;
}

QJsonObject InlineModel::toJson() const {
    QJsonArray words;
    for (const Entry& entry : entries) {
        words.append(QJsonObject{{"word", json::toJson(entry.word)},
                                 {"values", json::toJson(entry.values)},
                                 {"instances", json::toJson(entry.instances)}});
    }
    return {{"dimensions", json::toJson(dimensionNames)}, {"words", words}};
}

void InlineModel::addWord() {
    std::size_t suffix = entries.size() + 1;
    while (std::ranges::contains(entries, std::format("word{}", suffix), &Entry::word)) {
        ++suffix;
    }
    entries.push_back({std::format("word{}", suffix), std::vector<double>(dimensionNames.size())});
}

void InlineModel::addDimension() {
    dimensionNames.push_back(std::format("dimension{}", dimensionNames.size() + 1));
    for (Entry& entry : entries) {
        entry.values.push_back(0);
    }
}

void InlineModel::removeWord(int index) {
    if (index < 0 || index >= std::ssize(entries)) {
        return;
    }
    const std::string lemma = normalizeLemma(entries[index].word);
    entries.erase(entries.begin() + index);
    for (Entry& entry : entries) {
        std::erase_if(entry.instances,
                      [&](const std::string& instance) { return normalizeLemma(instance) == lemma; });
    }
}

void InlineModel::removeDimension(int index) {
    if (index < 0 || index >= std::ssize(dimensionNames)) {
        return;
    }
    dimensionNames.erase(dimensionNames.begin() + index);
    for (Entry& entry : entries) {
        entry.values.erase(entry.values.begin() + index);
    }
}

void InlineModel::renameWord(std::size_t index, const std::string& name) {
    const std::string oldLemma = normalizeLemma(std::exchange(entries[index].word, name));
    for (Entry& entry : entries) {
        std::ranges::replace(entry.instances, oldLemma, name, normalizeLemma);
    }
}

void InlineModel::validate() const {
    if (dimensionNames.empty() || dimensionNames.size() > maxDimensionCount) {
        throw Error("The inline model has {}; expected 1 to {}.",
                    formatCount(dimensionNames.size(), "dimension"), maxDimensionCount);
    }
    if (entries.size() > maxWordCount) {
        throw Error("The inline model has {}; the limit is {}.", formatCount(entries.size(), "word"),
                    maxWordCount);
    }
    std::set<std::string> lemmas;
    for (const Entry& entry : entries) {
        const std::string lemma = normalizeLemma(entry.word);
        if (lemma.empty()) {
            throw Error("Word {} of the inline model has an empty name.", lemmas.size() + 1);
        }
        if (!lemmas.insert(lemma).second) {
            throw Error("Duplicate word “{}” in the inline model.", entry.word);
        }
        validateInlineValues(entry, dimensionNames.size());
    }
    for (const Entry& entry : entries) {
        for (const std::string& instance : entry.instances) {
            if (!lemmas.contains(normalizeLemma(instance))) {
                throw Error("“{}” is listed as an instance of “{}”, but is not a word of the inline model.",
                            instance, entry.word);
            }
        }
    }
    if (std::ranges::none_of(entries, hasInlineVector)) {
        throw Error("The inline model needs at least one word with a non-zero vector.");
    }
}

Lexicon InlineModel::buildLexicon() const {
    LexiconBuilder builder{.name = *this == getPetsExample() ? "the pet example" : "the inline model"};
    for (const Entry& entry : entries) {
        const SynsetId parent = builder.getOrAddSynset(entry.word);
        for (const std::string& instance : entry.instances) {
            const SynsetId child = builder.getOrAddSynset(instance);
            builder.synsets[parent].children.push_back({.target = child});
        }
    }
    return builder.buildInMemory();
}

Embeddings InlineModel::buildEmbeddings() const {
    return Embeddings(MappedArrayFile::buildInMemory([&](MappedArrayWriter& arrayWriter) {
        EmbeddingsWriter writer(arrayWriter);
        for (const Entry& entry : entries) {
            if (hasInlineVector(entry)) {
                writer.add(entry.word, std::vector<float>(entry.values.begin(), entry.values.end()));
            }
        }
        writer.finish();
    }));
}

} // namespace loewner
