#pragma once

#include "core/base/task_context.h"
#include "core/formats/delimited_table_reader.h"
#include "core/lexicon/lexicon_builder.h"

#include <set>

namespace loewner {

/// A table of hyponym, hypernym and weight.
class PairTable {
public:
    enum class WeightColumn { RequiredCount, OptionalWeight };

    PairTable(const std::string& path, WeightColumn weightColumn, const TaskContext& context = {});

    std::size_t getRowCount() const { return table_.getRowCount(); }
    bool hasWeightColumn() const { return hasWeightColumn_; }
    ReadReport& getReport() { return table_.report; }

    /// From now on, "dog." is read as "dog" if the table has both.
    void ignoreStrayPeriods(const TaskContext& context);

    /// These are normalized (see normalizeLemma).
    std::string getHyponym(std::size_t row) const;
    std::string getHypernym(std::size_t row) const;
    /// Equal for rows of the same normalized pair.
    std::string getPairKey(std::size_t row) const;
    /// 1 if the cell is missing. Empty unless the weight is positive and within the range of float.
    std::optional<double> getValidWeight(std::size_t row) const;

    void reportSkippedRow(std::size_t row, const std::string& reason);
    /// Adds both words to `builder`, and a link between them unless they are equal.
    void addLink(std::size_t row, double weight, LexiconBuilder& builder) const;

private:
    TaggedWord getWord(std::size_t row, std::size_t columnIndex) const;

    DelimitedTableReader table_;
    bool hasWeightColumn_ = false;
    std::set<std::string> wordsWithStrayPeriod_;
};

struct PairTableFormat {
    /// See CacheKey::formatId.
    std::string cacheFormatId;
    PairTable::WeightColumn weightColumn = PairTable::WeightColumn::OptionalWeight;
    /// Builds the lexicon, and records each row in the table's report.
    LexiconBuilder (*readLexicon)(PairTable& table, const TaskContext& context) = nullptr;
};

/// Uses the disk cache. A table without a usable row is an Error.
Lexicon loadPairTable(const std::string& path, const PairTableFormat& format, const TaskContext& context);

} // namespace loewner
