#pragma once

// The tables of the paper and the talk, read from resources/published.json.

#include "core/evaluation/dataset.h"

namespace loewner {

struct PublishedTable {
    struct Column {
        std::string title;
        ProtocolPtr protocol;
        /// The accepted names of its file. The published values are for the first.
        std::vector<std::string> fileNames;
        /// Without a path.
        DatasetOptions datasetOptions;
    };

    /// How a row is recomputed.
    struct System {
        MeasurePtr measure;
        CompositionOptions composition;
        /// Overrides `composition.rule` in the columns of these tasks.
        std::map<ProtocolPtr, RulePtr> ruleByProtocol;
        bool usesRandomVectors = false;
        bool usesArguments = false;
        /// If not empty, the source of instances.
        std::string hearstFileName;

        /// The keys of `options` in the resource.
        static const ParameterSchema<System>& getSchema();
    };

    /// How the rows below a row are tested against it.
    enum class Baseline { None, PublishedValue, Paired };

    struct Row {
        std::string title;
        /// Empty for another author's system, which is only quoted.
        std::optional<System> system;
        /// Indexed by column.
        std::vector<std::optional<double>> publishedValues;
        Baseline baseline = Baseline::None;
    };

    std::string name;
    std::string title;
    std::vector<Column> columns;
    std::vector<Row> rows;

    static const Registry<PublishedTable>& getRegistry();
    std::string formatHelp() const { return title; }
};

using PublishedTablePtr = std::shared_ptr<const PublishedTable>;

} // namespace loewner
