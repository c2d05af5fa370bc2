#include "core/analysis/term_fit.h"

#include "core/algebra/order.h"
#include "core/model/model.h"
#include "core/model/operator_builder.h"

namespace loewner {

std::optional<double> computeTermFit(const Model& model, const Term& a, const Term& b) {
    const OperatorBuilder& builder = *model.getOperatorBuilder();
    if (!builder.supportsFit()) {
        return std::nullopt;
    }
    const WordOperatorHandle wordA = model.getWordOperator(a);
    const WordOperatorHandle wordB = model.getWordOperator(b);
    return computeFit(*wordA->getWhitenedOperator(), *wordB->getWhitenedOperator(), builder.getRank());
}

} // namespace loewner
