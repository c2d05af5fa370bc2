// Usage: loewner_calibrate_links TAXONOMY…. Fits the weights in core/analysis/parent_ranker.cpp by maximum
// likelihood on held-out leaves. Each taxonomy has the same total weight.

#include "core/algebra/operator.h"
#include "core/evaluation/link_validation.h"

#include <Eigen/Cholesky>

#include <algorithm>
#include <iostream>
#include <print>

namespace loewner {
namespace {

struct Example {
    /// A column for each candidate, and a last one for the alternative that none is a parent.
    Matrix features;
    /// The distribution over the columns that is uniform on the true parents.
    Vector target;
    double weight = 0;
};

void addExamples(const std::string& path, std::vector<Example>& examples) {
    constexpr std::uint32_t seedCount = 5;
    const ModelPtr model = loadModel({.inputPaths = {{getTaxonomyFormat(), path}}});
    for (std::uint32_t seed = 1; seed <= seedCount; ++seed) {
        const HeldOutLeaves leaves = holdOutLeaves(*model, "", seed);
        const auto rankings = ParentRanker(*leaves.model, leaves.scope, {}).rankParents(leaves.queries, {});
        for (const auto& [ranking, parents] : std::views::zip(rankings, leaves.trueParents)) {
            const Index count = std::ssize(ranking.candidates);
            Example example{Matrix::Zero(ParentCandidate::FeatureCount, count + 1), Vector::Zero(count + 1),
                            1 / static_cast<double>(seedCount * rankings.size())};
            for (const auto& [index, candidate] : std::views::enumerate(ranking.candidates)) {
                example.features.col(index) =
                    Vector::Map(candidate.features.data(), ParentCandidate::FeatureCount);
                example.target[index] = std::ranges::contains(parents, candidate.parent) ? 1 : 0;
            }
            example.features(ParentCandidate::IsNone, count) = 1;
            example.target[count] = example.target.isZero() ? 1 : 0;
            example.target /= example.target.sum();
            examples.push_back(std::move(example));
        }
    }
}

/// Damped Newton steps on the L2-regularized log-likelihood.
Vector fitWeights(std::span<const Example> examples) {
    constexpr int stepCount = 30;
    constexpr double regularization = 0.003;
    Vector weights = Vector::Zero(ParentCandidate::FeatureCount);
    for (int step = 0; step < stepCount; ++step) {
        Vector gradient = regularization * weights;
        Matrix hessian = regularization * Matrix::Identity(weights.size(), weights.size());
        for (const auto& [features, target, weight] : examples) {
            Vector probabilities = (features.transpose() * weights).array().exp();
            probabilities /= probabilities.sum();
            const Vector mean = features * probabilities;
            gradient += weight * (mean - features * target);
            hessian += weight * (features * probabilities.asDiagonal() * features.transpose() -
                                 mean * mean.transpose());
        }
        const Vector direction = hessian.llt().solve(gradient);
        weights -= direction / std::max(1.0, direction.norm());
    }
    return weights;
}

} // namespace
} // namespace loewner

int main(int argc, char** argv) {
    using namespace loewner;
    try {
        std::vector<Example> examples;
        for (const char* path : std::span(argv, argc).subspan(1)) {
            addExamples(path, examples);
        }
        const Vector weights = fitWeights(examples);
        std::println("{::.2f}", std::span(weights.data(), weights.size()));
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
