#include "core/hierarchy/typicality.h"

#include "core/algebra/order.h"
#include "core/model/operator_builder.h"

#include <algorithm>

namespace loewner {

std::optional<double> computeTypicality(const Model& model, const Term& child, const Term& parent) {
    constexpr std::size_t minRemainingCount = 3;
    const OperatorBuilder& builder = *model.getOperatorBuilder();
    const WordOperatorHandle childWord = model.getWordOperator(child);
    const WordOperatorHandle parentWord = model.getWordOperator(parent);
    const std::vector<Instance> shared =
        intersectInstances(parentWord->getInstances(), childWord->getInstances());
    if (!builder.supportsFit() || parentWord.getInstanceCount() < shared.size() + minRemainingCount) {
        return std::nullopt;
    }
    const Operator& c = *childWord->getWhitenedOperator();
    if (2 * shared.size() > parentWord.getInstanceCount() ||
        !std::ranges::equal(shared, childWord->getInstances())) {
        const OperatorPtr remainder =
            builder.buildOperator(subtractInstances(parentWord->getInstances(), shared));
        return computeFit(c, *applyCongruence(builder.getWhiteningMatrix(), *remainder), builder.getRank());
    }
    // The remainder is P − C and has at least half of P's instances, so its traces follow from those of P and
    // C without building an operator.
    const Operator& p = *parentWord->getWhitenedOperator();
    const double productTrace = computeProductTrace(c, p);
    const double squaredNormC = c.getNorm() * c.getNorm();
    const double remainderTrace = p.getTrace() - c.getTrace();
    const double overlap = (productTrace - squaredNormC) / (c.getTrace() * remainderTrace);
    const double purity =
        (p.getNorm() * p.getNorm() - 2 * productTrace + squaredNormC) / (remainderTrace * remainderTrace);
    return computeFit(overlap, purity, builder.getRank());
}

} // namespace loewner
