#pragma once

#include "core/lexicon/embeddings.h"
#include "core/lexicon/lexicon.h"

class QJsonObject;

namespace loewner {

namespace json {
class Reader;
}

/// A small editable model that is stored in its configuration: named dimensions, vectors and instance lists.
struct InlineModel {
    struct Entry {
        std::string word;
        /// One for each dimension. A word whose values are all 0 has no vector.
        std::vector<double> values;
        std::vector<std::string> instances;

        bool operator==(const Entry&) const = default;
    };

    static constexpr std::size_t maxDimensionCount = 32;
    static constexpr std::size_t maxWordCount = 500;

    std::vector<std::string> dimensionNames;
    std::vector<Entry> entries;

    /// The example of the paper.
    static const InlineModel& getPetsExample();
    /// Calls validate().
    static InlineModel fromJson(const json::Reader& object);
    QJsonObject toJson() const;

    void addWord();
    void addDimension();
    /// These do nothing if `index` is out of range.
    void removeWord(int index);
    void removeDimension(int index);
    /// Also renames the word in every instance list.
    void renameWord(std::size_t index, const std::string& name);

    /// Throws an Error unless a Model can be built from this.
    void validate() const;
    Lexicon buildLexicon() const;
    Embeddings buildEmbeddings() const;

    bool operator==(const InlineModel&) const = default;
};

} // namespace loewner
