#include "tools/calibration/regression.h"

#include "core/algebra/operator.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace loewner {
namespace {

using Source = TrainingExample::Source;

constexpr Index inputCount = std::tuple_size_v<EvidenceInputs>;
constexpr std::size_t unplacedInterceptIndex = 0;
constexpr std::size_t placedInterceptIndex = 4;

/// Below the targets of 2%, to leave room for unseen categories.
constexpr double maxFalseYesRate = 0.017;
constexpr double maxTrueNoRate = 0.016;

double computeLogit(const EvidenceInputs& weights, const Evidence& evidence) {
    const EvidenceInputs inputs = buildEvidenceInputs(evidence.features);
    return std::inner_product(inputs.begin(), inputs.end(), weights.begin(), 0.0);
}

const Evidence& findBestSenses(const EvidenceInputs& weights, const TrainingExample& example) {
    return *std::ranges::max_element(
        example.evidence, {}, [&](const Evidence& evidence) { return computeLogit(weights, evidence); });
}

bool allowsNo(const TrainingExample& example, const Evidence& best) {
    return best.hasVectors && std::ranges::all_of(example.evidence, &Evidence::allowsNo);
}

/// Newton's method with a weak L2 penalty, from zero. `selectionWeights` select the senses.
EvidenceInputs fitLogisticRegression(std::span<const TrainingExample> examples,
                                     const EvidenceInputs& selectionWeights) {
    constexpr double penalty = 0.02;
    Matrix inputs = Matrix::Zero(std::ssize(examples), inputCount);
    Vector targets = Vector::Zero(inputs.rows());
    Vector exampleWeights = targets;
    for (const auto& [index, example] : std::views::enumerate(examples)) {
        if (!example.evidence.empty()) {
            inputs.row(index) = Vector::Map(
                buildEvidenceInputs(findBestSenses(selectionWeights, example).features).data(), inputCount);
            targets[index] = example.isTrue ? 1 : 0;
            exampleWeights[index] = example.weight;
        }
    }
    Vector weights = Vector::Zero(inputCount);
    for (int iteration = 0; iteration < 12; ++iteration) {
        const Eigen::ArrayXd p = 1 / (1 + (-(inputs * weights).array()).exp());
        const Vector residuals = exampleWeights.array() * (targets.array() - p);
        const Vector deviations = (exampleWeights.array() * p * (1 - p)).sqrt();
        const Matrix hessian = computeGramMatrix(deviations.asDiagonal() * inputs) +
                               penalty * Matrix::Identity(inputCount, inputCount);
        weights += computePower(*Operator::fromMatrix(hessian), -1) *
                   (inputs.transpose() * residuals - penalty * weights);
    }
    EvidenceInputs result{};
    std::ranges::copy(weights, result.begin());
    return result;
}

/// The threshold at which a fraction `maxRate` of the examples of one class get a wrong answer: "yes" or
/// "probably" for a false one, and "no" for a true one.
double findThreshold(std::span<const TrainingExample> examples, const EvidenceInputs& weights, Source source,
                     bool isTrue, double maxRate) {
    double allowedErrorCount = 0;
    std::vector<double> logits;
    for (const TrainingExample& example : examples) {
        if (example.source != source || example.isTrue != isTrue) {
            continue;
        }
        allowedErrorCount += maxRate;
        if (example.listedAnswer) {
            allowedErrorCount -= *example.listedAnswer == (isTrue ? Answer::No : Answer::Yes) ? 1 : 0;
        } else if (const Evidence& evidence = findBestSenses(weights, example);
                   isTrue ? allowsNo(example, evidence) : evidence.allowsProbably) {
            logits.push_back(computeLogit(weights, evidence));
        }
    }
    std::ranges::sort(logits,
                      [&](double first, double second) { return isTrue ? first < second : first > second; });
    const auto errorCount = static_cast<std::size_t>(std::max(1.0, allowedErrorCount));
    return std::midpoint(logits.at(errorCount - 1), logits.at(errorCount));
}

} // namespace

Answer FittedModel::decideAnswer(const TrainingExample& example) const {
    if (example.listedAnswer) {
        return *example.listedAnswer;
    }
    const Evidence& evidence = findBestSenses(weights, example);
    const double logit = computeLogit(weights, evidence);
    if (evidence.allowsProbably && logit >= minProbableLogit) {
        return Answer::Probably;
    }
    return allowsNo(example, evidence) && logit < minPlausibleLogit ? Answer::No : Answer::Unknown;
}

FittedModel fitEvidenceModel(std::span<const TrainingExample> examples) {
    // Zero weights select the most ordinary senses, so nothing of the built-in weights enters a fold.
    FittedModel model;
    for (int round = 0; round < 3; ++round) {
        model.weights = fitLogisticRegression(examples, model.weights);
    }
    model.weights[unplacedInterceptIndex] -=
        findThreshold(examples, model.weights, Source::RemovedMembers, false, maxFalseYesRate);
    model.weights[placedInterceptIndex] -=
        findThreshold(examples, model.weights, Source::Categories, false, maxFalseYesRate);
    model.minPlausibleLogit = findThreshold(examples, model.weights, Source::Categories, true, maxTrueNoRate);
    return model;
}

} // namespace loewner
