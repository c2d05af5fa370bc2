#include "core/semantics/meaning.h"

#include "core/algebra/tolerance.h"
#include "core/base/thread_pool.h"
#include "core/model/operator_builder.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace loewner {
namespace {

constexpr std::size_t instanceBatchSize = 256;

/// The columns √p v of `size` instances from index `first`.
Matrix buildInstanceColumns(const WeightedInstances& sum, std::size_t first, std::size_t size) {
    Matrix columns = sum.builder->buildFactor(std::span(sum.instances).subspan(first, size));
    if (sum.isWhitened) {
        columns = multiplyMatrices(sum.builder->getWhiteningMatrix(), columns);
    }
    return columns;
}

OperatorPtr sumWeightedInstances(const WeightedInstances& sum, const TaskContext& context) {
    const auto buildFactor = [&](std::size_t first, std::size_t size) -> Matrix {
        return buildInstanceColumns(sum, first, size) *
               Vector::Map(sum.weights.data() + first, static_cast<Index>(size)).cwiseSqrt().asDiagonal();
    };
    const std::size_t instanceCount = sum.instances.size();
    const Index dimensionCount = sum.builder->getDimensionCount();
    if (std::cmp_less(instanceCount, dimensionCount)) {
        return Operator::fromFactor(buildFactor(0, instanceCount));
    }
    // The number of partial sums does not depend on the thread count, so neither does the rounding.
    constexpr std::size_t maxPartialSumCount = 4;
    const std::size_t chunkSize = std::max(2 * instanceBatchSize, instanceCount / maxPartialSumCount + 1);
    std::vector<Matrix> partialSums((instanceCount + chunkSize - 1) / chunkSize);
    parallelForChunks(instanceCount, chunkSize, [&](std::size_t first, std::size_t size) {
        Matrix& lower = partialSums[first / chunkSize].setZero(dimensionCount, dimensionCount);
        for (std::size_t offset = 0; offset < size; offset += instanceBatchSize) {
            context.throwIfCancelled();
            addOuterProduct(lower, buildFactor(first + offset, std::min(instanceBatchSize, size - offset)),
                            1);
        }
    });
    for (const Matrix& partialSum : std::span(partialSums).subspan(1)) {
        partialSums.front() += partialSum;
    }
    return Operator::fromMatrix(symmetrizeLowerTriangle(std::move(partialSums.front())));
}

/// ⟨u|M|u⟩ for each instance.
Vector computeExpectations(const Operator& m, const WeightedInstances& sum, const TaskContext& context) {
    Vector expectations(sum.instances.size());
    parallelForChunks(sum.instances.size(), instanceBatchSize, [&](std::size_t first, std::size_t size) {
        context.throwIfCancelled();
        const Matrix columns = buildInstanceColumns(sum, first, size);
        const Eigen::ArrayXd forms = m.computeQuadraticForms(columns);
        // Rounding can make a quadratic form negative, and whitening can make a vector zero.
        expectations.segment(first, size) =
            (forms > 0).select(forms / columns.colwise().squaredNorm().transpose().array(), 0);
    });
    return expectations;
}

/// A shared instance keeps the p of `a`, with w such that the products w p add up.
WeightedInstances addWeightedInstances(const WeightedInstances& a, const WeightedInstances& b) {
    WeightedInstances sum{
        .builder = a.builder, .terms = a.terms, .negatedTerms = a.negatedTerms, .isWhitened = a.isWhitened};
    sum.terms.append_range(b.terms);
    sum.negatedTerms.append_range(b.negatedTerms);
    sum.instances = uniteInstances(a.instances, b.instances);
    sum.weights.resize(sum.instances.size());
    for (const WeightedInstances* summand : {&a, &b}) {
        std::size_t sumIndex = 0;
        for (const auto& [instance, weight] : std::views::zip(summand->instances, summand->weights)) {
            while (sum.instances[sumIndex].row != instance.row) {
                ++sumIndex;
            }
            sum.weights[sumIndex] += weight * instance.weight / sum.instances[sumIndex].weight;
        }
    }
    return sum;
}

} // namespace

Meaning::Meaning(OperatorPtr value, std::optional<WeightedInstances> instances)
    : instances_(std::move(instances)) {
    if (value) {
        operator_.get([&] { return std::move(value); });
    }
}

const OperatorPtr& Meaning::getOperator(const TaskContext& context) const {
    return operator_.get([&] { return sumWeightedInstances(instances_.value(), context); });
}

WeightedInstances restrictInstances(const Operator& modifier, WeightedInstances noun,
                                    const TaskContext& context) {
    Vector::Map(noun.weights.data(), std::ssize(noun.weights)).array() *=
        computeExpectations(modifier, noun, context).array();
    return noun;
}

WeightedInstances restrictInstancesByAbsence(const Operator& negated, WeightedInstances noun,
                                             const TaskContext& context) {
    const Vector expectations = computeExpectations(negated, noun, context);
    if (const double mean = expectations.mean();
        mean > (1 + tolerance::eigenvalueTolerance) * expectations.minCoeff()) {
        Vector::Map(noun.weights.data(), std::ssize(noun.weights)).array() *=
            (1 - expectations.array() / mean).max(0);
    }
    return noun;
}

MeaningPtr addMeanings(const Meaning& a, const Meaning& b, const TaskContext& context) {
    if (a.getInstances() && b.getInstances()) {
        return std::make_shared<const Meaning>(nullptr,
                                               addWeightedInstances(*a.getInstances(), *b.getInstances()));
    }
    return std::make_shared<const Meaning>(
        computeWeightedSum(1, *a.getOperator(context), 1, *b.getOperator(context)));
}

} // namespace loewner
