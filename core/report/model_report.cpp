#include "core/report/model_report.h"

#include "core/base/input_file.h"
#include "core/base/text.h"

#include <format>

namespace loewner {
namespace {

/// Empty for the vectors of an inline model.
std::string formatVectorOrigin(const ModelConfig& config) {
    if (config.randomSeed) {
        return std::format("random vectors {}", *config.randomSeed);
    }
    if (config.inlineModel) {
        return "";
    }
    if (const std::optional<ModelInput> input = config.inputPaths.findInput(InputRole::Vectors)) {
        return getFileName(input->path);
    }
    const std::optional<ModelInput> corpus = config.inputPaths.findInput(InputRole::Corpus);
    return corpus ? "count vectors of " + getFileName(corpus->path) : "definition vectors";
}

std::vector<std::string> listSourceAdditions(const ModelConfig& config) {
    std::vector<std::string> additions;
    if (config.inlineModel) {
        return additions;
    }
    if (config.extendsDictionary) {
        additions.push_back(getFileName(config.inputPaths.getPath(getTaxonomyFormat())));
    }
    if (const std::optional<ModelInput> overlay = config.inputPaths.findInput(InputRole::SourceOverlay)) {
        additions.push_back(getFileName(overlay->path));
    }
    if (!config.acceptedLinks.empty()) {
        additions.push_back(formatCount(config.acceptedLinks.size(), "accepted link"));
    }
    return additions;
}

std::string formatModelOptions(const ModelConfig& config) {
    return std::format("{} weights, {}, instance links {}.", config.usesCountWeights ? "Count" : "Equal",
                       config.usesUnitVectors ? "unit vectors" : "vectors at their own length",
                       config.ignoresInstanceLinks ? "not followed" : "followed");
}

} // namespace

std::string formatModelSummary(const ModelSummary& summary) {
    const ModelConfig& config = summary.config;
    std::string text = capitalize(summary.lexiconName);
    if (const std::vector<std::string> additions = listSourceAdditions(config); !additions.empty()) {
        text += " with " + formatList(additions);
    }
    if (const std::string vectorOrigin = formatVectorOrigin(config); !vectorOrigin.empty()) {
        text += ", " + vectorOrigin;
    }
    return std::format("{} ({})", text, formatCount(summary.dimensionCount, "dimension"));
}

std::string formatModelSummary(const Model& model) {
    return formatModelSummary(model.getSummary());
}

ProvenanceEntry formatInputProvenance(const InputProvenance& input) {
    const InputReadReport& report = input.report;
    return {report.format->title,
            std::format("{}, XXH3 {}. {}", getFileName(report.path), input.fileHash,
                        report.areValuesReplaced ? "Only its words are used." : report.readSummary)};
}

std::vector<ProvenanceEntry> getProvenanceEntries(const ModelProvenance& provenance) {
    std::vector<ProvenanceEntry> entries{{"Model", formatModelSummary(provenance.summary)}};
    std::ranges::transform(provenance.inputs, std::back_inserter(entries), formatInputProvenance);
    entries.push_back(
        {"Coverage", std::format("{} of {} have a vector.", formatInteger(provenance.lemmaWithVectorCount),
                                 formatCount(provenance.lemmaCount, "lemma"))});
    entries.push_back({"Options", formatModelOptions(provenance.summary.config)});
    return entries;
}

std::vector<ProvenanceEntry> getProvenanceEntries(const Model& model) {
    return getProvenanceEntries(model.getProvenance());
}

std::string formatProvenance(const ModelProvenance& provenance) {
    std::vector<std::string> sentences;
    for (const ProvenanceEntry& entry : getProvenanceEntries(provenance)) {
        const std::string_view value = trimWhitespace(entry.value);
        sentences.push_back(std::format("{}: {}{}", entry.name, value, value.ends_with('.') ? "" : "."));
    }
    return joinStrings(sentences, " ");
}

std::string formatProvenance(const Model& model) {
    return formatProvenance(model.getProvenance());
}

std::vector<std::string> formatReadReports(const Model& model) {
    std::vector<std::string> lines;
    for (const InputReadReport& report : model.getReadReports()) {
        if (model.getConfig().inputPaths.hasPath(*report.format) && !report.readSummary.empty()) {
            lines.push_back(std::format("{}: {}", report.path, report.readSummary));
        }
    }
    return lines;
}

} // namespace loewner
