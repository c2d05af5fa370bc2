#include "core/evaluation/reproduction.h"

#include "core/base/error.h"
#include "core/base/input_file.h"
#include "core/base/text.h"
#include "core/catalogue/catalogue.h"
#include "core/evaluation/significance.h"

#include <QDirIterator>

#include <algorithm>

namespace loewner {
namespace {

constexpr double significanceLevel = 0.01;
/// The minimum argument count of the paper.
constexpr int publishedMinCount = 300;

std::vector<ParameterChoice> getPublishedTableChoices() {
    std::vector<ParameterChoice> choices;
    for (const PublishedTablePtr& table : PublishedTable::getRegistry().getEntries()) {
        choices.push_back({.name = table->name, .label = table->title});
    }
    return choices;
}

/// Builds a ReproductionResult row by row.
class TableReproducer {
public:
    TableReproducer(ModelPtr model, const ReproductionOptions& options, const TaskContext& context)
        : baseModel_(std::move(model)), context_(context),
          result_{.table = options.table,
                  .dataDirectory =
                      options.dataDirectory.empty() ? getDataDirectory() : options.dataDirectory} {
        for (const PublishedTable::Column& column : options.table->columns) {
            columns_.push_back(loadColumn(column));
        }
    }

    void appendNextRow() {
        const std::optional<PublishedTable::System>& system = result_.table->rows[result_.rows.size()].system;
        const bool hasData = std::ranges::any_of(
            columns_, [](const ColumnState& column) { return column.dataset != nullptr; });
        const ModelPtr model = system && hasData ? getOrLoadModel(*system) : nullptr;
        std::vector<std::optional<ReproducedCell>> cells(columns_.size());
        for (std::size_t columnIndex = 0; columnIndex < columns_.size(); ++columnIndex) {
            if (model && columns_[columnIndex].dataset) {
                cells[columnIndex] = computeCell(*model, *system, columnIndex);
            }
        }
        if (model) {
            recordModelUsage(*model);
        }
        result_.rows.push_back(std::move(cells));
    }

    const ReproductionResult& getResult() const { return result_; }

private:
    struct ColumnState {
        DatasetOptions datasetOptions;
        /// Null if the file is missing.
        DatasetPtr dataset;
        bool isPublishedDataset = false;
        /// The result of the Baseline::Paired row, once it has been computed.
        std::optional<EvaluationResult> pairedBaseline;
    };

    /// Attributes the next row to `model`.
    void recordModelUsage(const Model& model) {
        std::vector<ReproductionResult::ModelUsage>& usages = result_.modelUsages;
        auto usage = std::ranges::find_if(usages, [&](const ReproductionResult::ModelUsage& candidate) {
            return candidate.provenance.summary.config == model.getConfig();
        });
        if (usage == usages.end()) {
            usage = usages.insert(usage, {.provenance = model.getProvenance()});
        }
        usage->rowIndices.push_back(result_.rows.size());
    }

    /// Searches the data directory for each name in turn. If none exists, records the first as missing and
    /// returns an empty path.
    std::string findDataFile(std::span<const std::string> fileNames) {
        for (const std::string& fileName : fileNames) {
            QDirIterator files(QString::fromStdString(result_.dataDirectory),
                               {QString::fromStdString(fileName)}, QDir::Files, QDirIterator::Subdirectories);
            if (files.hasNext()) {
                return files.next().toStdString();
            }
        }
        result_.missingFileNames.push_back(fileNames.front());
        return "";
    }

    ColumnState loadColumn(const PublishedTable::Column& column) {
        ColumnState state{.datasetOptions = column.datasetOptions};
        state.datasetOptions.path = findDataFile(column.fileNames);
        if (state.datasetOptions.path.empty()) {
            return state;
        }
        state.dataset = readDataset(column.protocol, state.datasetOptions, context_);
        const std::string fileName = getFileName(state.datasetOptions.path);
        state.isPublishedDataset = normalizeLemma(fileName) == normalizeLemma(column.fileNames.front());
        if (!state.isPublishedDataset) {
            result_.substitutions.push_back({fileName, column.fileNames.front()});
        }
        return state;
    }

    /// The base model's vectors, dictionary and options with the system's sources. Empty if a source is
    /// missing.
    std::optional<ModelConfig> buildModelConfig(const PublishedTable::System& system) {
        const ModelConfig& baseConfig = baseModel_->getConfig();
        const InputPaths& basePaths = baseConfig.inputPaths;
        ModelConfig config = baseConfig;
        if (system.usesRandomVectors) {
            config.randomSeed = 1;
        }
        config = setInputFile(config, getTaxonomyFormat(), "");
        config.inputPaths.removeInputs(InputRole::SourceOverlay);
        bool hasAllSources = true;
        const auto addSource = [&](const InputFormat& format, const std::string& path) {
            config.inputPaths.setPath(format, path);
            hasAllSources = hasAllSources && !path.empty();
        };
        if (!system.hearstFileName.empty()) {
            addSource(getHearstFormat(), basePaths.hasPath(getHearstFormat())
                                             ? basePaths.getPath(getHearstFormat())
                                             : findDataFile({&system.hearstFileName, 1}));
        }
        if (system.usesArguments) {
            config.minCount = baseConfig.minCount > 1 ? baseConfig.minCount : publishedMinCount;
            result_.argumentSource = {basePaths.getPath(getArgumentsFormat()), config.minCount};
            addSource(getArgumentsFormat(), result_.argumentSource->path);
        }
        return hasAllSources ? std::optional(config) : std::nullopt;
    }

    /// Null if a source is missing.
    ModelPtr getOrLoadModel(const PublishedTable::System& system) {
        const std::optional<ModelConfig> config = buildModelConfig(system);
        if (!config) {
            return nullptr;
        }
        if (!currentModel_ || currentModel_->getConfig() != *config) {
            currentModel_ = *config == baseModel_->getConfig() ? baseModel_ : loadModel(*config, context_);
        }
        return currentModel_;
    }

    ReproducedCell computeCell(const Model& model, const PublishedTable::System& system,
                               std::size_t columnIndex) {
        ColumnState& column = columns_[columnIndex];
        const ProtocolPtr& protocol = result_.table->columns[columnIndex].protocol;
        CompositionOptions composition = system.composition;
        if (system.ruleByProtocol.contains(protocol)) {
            composition.rule = system.ruleByProtocol.at(protocol);
        }
        EvaluationResult evaluation = std::move(
            evaluateSystem(model, column.dataset, composition, {&system.measure, 1}, 1, context_).front());
        ReproducedCell cell{.value = evaluation.value,
                            .modelConfig = model.getConfig(),
                            .testSet = {protocol, column.datasetOptions, getSystemOptions(evaluation)}};

        const std::span<const PublishedTable::Row> rows = result_.table->rows;
        const std::size_t testCount = std::ranges::count_if(
            rows, [](const PublishedTable::Row& row) { return row.system.has_value(); });
        for (const PublishedTable::Row& row : rows.first(result_.rows.size())) {
            const std::optional<double>& publishedValue = row.publishedValues[columnIndex];
            if (row.baseline == PublishedTable::Baseline::PublishedValue && publishedValue &&
                column.isPublishedDataset) {
                cell.isAbovePublishedBaseline =
                    computePValueAbove(evaluation, *publishedValue, testCount) < significanceLevel;
            }
        }
        cell.isAbovePairedBaseline =
            column.pairedBaseline && column.pairedBaseline->measure == evaluation.measure &&
            computePValueAbove(evaluation, *column.pairedBaseline, testCount) < significanceLevel;
        if (rows[result_.rows.size()].baseline == PublishedTable::Baseline::Paired) {
            column.pairedBaseline = std::move(evaluation);
        }
        return cell;
    }

    ModelPtr baseModel_;
    ModelPtr currentModel_;
    const TaskContext& context_;
    ReproductionResult result_;
    std::vector<ColumnState> columns_;
};

} // namespace

const ParameterSchema<ReproductionOptions>& ReproductionOptions::getSchema() {
    static const ParameterSchema<ReproductionOptions> schema{
        {&ReproductionOptions::table,
         {.name = "table",
          .valueName = "TABLE",
          .label = "Table",
          .help = "The published table to reproduce",
          .choices = getPublishedTableChoices()}},
        {&ReproductionOptions::dataDirectory,
         {.name = "data",
          .valueName = "DIRECTORY",
          .label = "Data directory",
          .help = "The directory that contains the test sets, by default the download directory",
          .isPath = true}},
    };
    return schema;
}

ReproductionResult reproduceTable(const ModelPtr& model, const ReproductionOptions& options,
                                  const TaskContext& context,
                                  const std::function<void(const ReproductionResult&)>& onPartialResult) {
    if (model->getConfig().inlineModel) {
        throw Error("The published tables need vectors for real words, which an inline model does not have.");
    }
    TableReproducer reproducer(model, options, context);
    while (reproducer.getResult().rows.size() < options.table->rows.size()) {
        reproducer.appendNextRow();
        if (onPartialResult) {
            onPartialResult(reproducer.getResult());
        }
    }
    return reproducer.getResult();
}

} // namespace loewner
