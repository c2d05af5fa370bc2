#pragma once

#include "core/model/model.h"

namespace loewner {

/// "WordNet, definition vectors (300 dimensions)"
std::string formatModelSummary(const ModelSummary& summary);
std::string formatModelSummary(const Model& model);

struct ProvenanceEntry {
    std::string name;
    std::string value;
};

/// The format's title, with the file's name, hash and read summary. The directory is omitted.
ProvenanceEntry formatInputProvenance(const InputProvenance& input);

/// The summary, each input, the vector coverage and the options.
std::vector<ProvenanceEntry> getProvenanceEntries(const ModelProvenance& provenance);
std::vector<ProvenanceEntry> getProvenanceEntries(const Model& model);

/// The entries in one line.
std::string formatProvenance(const ModelProvenance& provenance);
std::string formatProvenance(const Model& model);

/// A line "PATH: SUMMARY" for each input that the configuration names and that has a read summary.
std::vector<std::string> formatReadReports(const Model& model);

} // namespace loewner
