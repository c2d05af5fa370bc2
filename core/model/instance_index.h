#pragma once

#include "core/model/instance_runs.h"

namespace loewner {

/// The instances of every lemma, over all its senses. With them, one matrix product over the vectors relates
/// an operator to the whole lexicon. Results have about single precision, and serve to select candidates.
class InstanceIndex {
public:
    struct OperatorStatistics {
        /// The Frobenius norm.
        double norm = 0;
        /// The purity of the whitened operator.
        double purity = 0;
    };

    /// `model` must outlive the index.
    InstanceIndex(const Model& model, const TaskContext& context);

    std::size_t getInstanceCount(LemmaId lemma) const { return instanceCounts_[lemma]; }
    std::vector<Instance> collectInstances(LemmaId lemma) const { return expandRuns(runs_[lemma], order_); }
    double getTrace(LemmaId lemma) const { return traces_[lemma]; }

    /// tr(X B) for the operator X of each lemma.
    std::vector<double> computeProductTraces(const Operator& b, const TaskContext& context) const;

    /// tr(X̃ B̃) / (tr X̃ tr B̃) for the whitened operator X̃ of each lemma.
    std::vector<double> computeOverlaps(const Operator& whitenedB, const TaskContext& context) const;

    /// Indexed by lemma. Requires every lemma's operator, so it is computed on first use and cached on disk.
    std::span<const OperatorStatistics> getOperatorStatistics(const TaskContext& context) const;

private:
    std::vector<OperatorStatistics> computeOperatorStatistics(const TaskContext& context) const;

    const Model& model_;
    MappedArrayFile storage_;
    /// See InstanceRuns.
    std::span<const Instance> order_;
    JaggedArrayView<InstanceRun> runs_;
    std::span<const std::uint32_t> instanceCounts_;
    std::span<const double> traces_;
    std::span<const double> whitenedTraces_;
    Lazy<MappedArrayFile> operatorStatistics_;
};

} // namespace loewner
