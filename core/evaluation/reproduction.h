#pragma once

#include "core/evaluation/evaluation.h"
#include "core/evaluation/published_table.h"

namespace loewner {

struct ReproductionOptions {
    PublishedTablePtr table = PublishedTable::getRegistry().get("paper-2");
    /// Searched recursively for the test sets. Empty selects the download directory.
    std::string dataDirectory;

    static const ParameterSchema<ReproductionOptions>& getSchema();
};

/// One recomputed value of a published table.
struct ReproducedCell {
    /// Empty where the statistic is undefined.
    std::optional<double> value;
    /// Significant at p < 0.01 under the paper's test.
    bool isAbovePublishedBaseline = false;
    bool isAbovePairedBaseline = false;
    /// The input from which the value was computed.
    ModelConfig modelConfig;
    TestSetOptions testSet;
};

struct ReproductionResult {
    /// A file that was read because the published one is absent.
    struct Substitution {
        std::string fileName;
        std::string publishedFileName;
    };

    /// The argument counts of the tables that need them.
    struct ArgumentSource {
        /// Empty if the model has none.
        std::string path;
        int minCount = 1;
    };

    /// A model with the rows that were computed from it.
    struct ModelUsage {
        ModelProvenance provenance;
        std::vector<std::size_t> rowIndices;
    };

    PublishedTablePtr table;
    /// In order of first use.
    std::vector<ModelUsage> modelUsages;
    std::string dataDirectory;
    /// The finished rows, each indexed by column. A cell is empty if its row is only quoted or a file is
    /// missing.
    std::vector<std::vector<std::optional<ReproducedCell>>> rows;
    /// These two may contain duplicates.
    std::vector<std::string> missingFileNames;
    std::vector<Substitution> substitutions;
    std::optional<ArgumentSource> argumentSource;
};

/// Recomputes the table with the vectors and options of `model`. `onPartialResult` is called after each row.
ReproductionResult reproduceTable(const ModelPtr& model, const ReproductionOptions& options,
                                  const TaskContext& context = {},
                                  const std::function<void(const ReproductionResult&)>& onPartialResult = {});

} // namespace loewner
