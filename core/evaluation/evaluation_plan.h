#pragma once

#include "core/evaluation/dataset.h"

namespace loewner {

/// Serialized as a list of rule names, or as `all`.
struct RuleList {
    std::vector<RulePtr> rules;
};

template <>
struct ParameterCodec<RuleList> {
    static std::vector<ParameterChoice> getChoices();
    static RuleList parse(std::string_view text, const ParameterDescriptor& descriptor);
    static std::string format(const RuleList& list, const ParameterDescriptor& descriptor);
};

/// The systems to evaluate. An empty list selects the default.
struct EvaluationOptions {
    /// The default is k_E for several compositions or a power above 1, and otherwise the task's.
    std::vector<MeasurePtr> measures;
    RuleList ruleList;
    std::vector<ScalingPtr> scalings;
    std::vector<int> powers;
    /// The sources of instances to evaluate in turn, by option name.
    std::vector<std::string> sourceNames;
    /// Also evaluates the definition vectors and WordNet.
    bool includesDefaults = false;
    std::uint32_t seed = 1;
    /// Omits the look-up baseline and the random-vector control.
    bool excludesControls = false;

    static const ParameterSchema<EvaluationOptions>& getSchema();
};

/// The repeatable form of ModelConfig's --vectors.
struct VectorFileOptions {
    /// `definitions` selects the definition vectors.
    std::vector<std::string> paths;

    static const ParameterSchema<VectorFileOptions>& getSchema();
};

/// One task on one file or, if `dataset.path` is empty, on the practice set.
struct TestSetOptions {
    ProtocolPtr protocol = getDefaultProtocol();
    DatasetOptions dataset;
    EvaluationOptions evaluation;

    static const ParameterSchema<TestSetOptions>& getSchema();
};

/// The Cartesian product of the four lists is evaluated.
struct EvaluationPlan {
    std::vector<DatasetPtr> datasets;
    std::vector<ModelConfig> modelConfigs;
    std::vector<CompositionOptions> compositions;
    std::vector<MeasurePtr> measures;
    /// The look-up baseline and the random-vector control.
    bool includesControls = true;
    std::uint32_t seed = 1;
};

/// `modelParameters` is a serialized ModelConfig that may hold VectorFileOptions and several sources of
/// instances. It expands to a configuration for each vector file and each selected source.
EvaluationPlan buildEvaluationPlan(std::vector<DatasetPtr> datasets, const ParameterValues& modelParameters,
                                   const EvaluationOptions& options);

/// Reads or generates the test set, and plans its evaluation with the configuration of `model`.
EvaluationPlan buildEvaluationPlan(const Model& model, const TestSetOptions& options);

} // namespace loewner
