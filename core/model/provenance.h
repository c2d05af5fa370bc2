#pragma once

#include "core/model/model_config.h"

namespace loewner {

struct ModelSummary {
    ModelConfig config;
    /// Lexicon::getName() of the source of instances.
    std::string lexiconName;
    std::size_t dimensionCount = 0;
};

/// The outcome of reading one input.
struct InputReadReport {
    InputFormatPtr format;
    std::string path;
    /// The counts of used and skipped rows. Empty if `areValuesReplaced`, or if the summary of a
    /// SourceOverlay includes it.
    std::string readSummary;
    /// Whether only the input's words are used, with random vectors.
    bool areValuesReplaced = false;
};

struct InputProvenance {
    InputReadReport report;
    /// See computeFileHash.
    std::string fileHash;
};

/// Everything that determines a model's results.
struct ModelProvenance {
    ModelSummary summary;
    std::vector<InputProvenance> inputs;
    std::size_t lemmaCount = 0;
    std::size_t lemmaWithVectorCount = 0;
};

} // namespace loewner
