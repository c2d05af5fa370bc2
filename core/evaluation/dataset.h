#pragma once

#include "core/base/read_report.h"
#include "core/evaluation/protocol.h"
#include "core/formats/delimited_table_reader.h"

namespace loewner {

/// The words of a subject-verb pair that are negated.
enum class NegationTarget { Noun, Verb, Both };

std::vector<ParameterChoice> getEnumChoices(NegationTarget);

struct DatasetOptions {
    std::string path;
    /// Derives a negated set from the true pairs. Requires Protocol::supportsNegation.
    std::optional<NegationTarget> negation;
    /// If not empty, only the rows of this fold are read.
    std::string fold;
    /// Sets Protocol::usesAllPartsOfSpeech. It has no effect on a protocol without roles.
    bool usesAllPartsOfSpeech = false;

    static const ParameterSchema<DatasetOptions>& getSchema();
};

struct Dataset {
    struct Item {
        std::string a;
        std::string b;
        /// A rating; or 1 for a true pair, 0 for a false one and −1 for a reversed one.
        double gold = 0;
        std::string relation;
    };

    std::string name;
    ProtocolPtr protocol;
    /// The protocol's, or Correlation if the gold column holds ratings.
    ScoringMethod scoringMethod = ScoringMethod::AreaUnderRoc;
    std::vector<Item> items;
    ReadReport report;

    bool isRated() const { return scoringMethod == ScoringMethod::Correlation; }
};

using DatasetPtr = std::shared_ptr<const Dataset>;

/// The file name, with the negation and the fold.
std::string formatDatasetName(const DatasetOptions& options);

/// The two phrase columns of every table of pairs.
std::vector<ColumnSpec> getPairColumns();

/// The pair in a row of a table whose columns start with getPairColumns. `oak-n` becomes `oak.n`.
Dataset::Item readPairItem(const DelimitedTableReader& table, std::size_t row);

/// The header of such a table, with the headings `a` and `b` where the file has none for the phrases.
Cells getPairHeader(const DelimitedTableReader& table);

/// Throws an Error if no row is usable or the gold values are constant.
DatasetPtr readDataset(const ProtocolPtr& protocol, const DatasetOptions& options,
                       const TaskContext& context = {});

} // namespace loewner
