#include "core/semantics/constituent.h"

#include "core/algebra/operator.h"
#include "core/algebra/products.h"
#include "core/algebra/tolerance.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/semantics/alternatives.h"

namespace loewner {
namespace {

Constituent createProductConstituent(std::vector<Constituent> factors) {
    Constituent product{.formula = "", .factors = std::move(factors), .wordCount = 0};
    for (const Constituent& factor : product.factors) {
        product.formula += (product.formula.empty() ? "(" : " ⊗ ") + factor.formula;
        product.wordCount += factor.wordCount;
    }
    product.formula += ')';
    return product;
}

Constituent concatenateFactors(const Constituent& a, const Constituent& b) {
    std::vector<Constituent> factors;
    for (const Constituent* operand : {&a, &b}) {
        factors.append_range(operand->factors.empty() ? std::span(operand, 1) : std::span(operand->factors));
    }
    return createProductConstituent(std::move(factors));
}

Constituent applyMatrixRule(const Rule& rule, const Constituent& functor, const Constituent& argument,
                            RuleApplication::Kind kind, const TaskContext& context) {
    const auto createApplication = [&](OperatorPtr functorValue, OperatorPtr argumentValue) {
        return RuleApplication{.functor = {std::move(functorValue), functor.wordCount},
                               .argument = {std::move(argumentValue), argument.wordCount},
                               .kind = kind};
    };
    const auto createScalar = [](double value) {
        return Operator::fromMatrix(Matrix::Constant(1, 1, value));
    };
    const RuleApplication application =
        createApplication(functor.meaning->getOperator(context), argument.meaning->getOperator(context));
    context.throwIfCancelled();
    // The rule's value on the bounds, as 1×1 matrices, is a bound on its result.
    const OperatorPtr bound =
        rule.apply(createApplication(createScalar(functor.bound), createScalar(argument.bound)));
    return {.formula = rule.formatFormula(application, functor.formula, argument.formula),
            .meaning = std::make_shared<const Meaning>(rule.apply(application)),
            .wordCount = functor.wordCount + argument.wordCount,
            .bound = bound->getTrace()};
}

/// R(M, N). It needs instances of N; the other cases are the nearest that keep the order in both operands.
Constituent applyRestriction(const Rule& rule, const Constituent& modifier, const Constituent& noun,
                             const TaskContext& context) {
    if (modifier.isIdentity || noun.isIdentity) {
        return noun.isIdentity ? modifier : noun;
    }
    if (!noun.meaning->getInstances()) {
        return modifier.meaning->getInstances() ? applyRestriction(rule, noun, modifier, context)
                                                : applyMatrixRule(*getRule("mult"), modifier, noun,
                                                                  RuleApplication::Kind::Modifier, context);
    }
    WeightedInstances instances =
        modifier.isAbsence
            ? restrictInstancesByAbsence(*modifier.negatedOperand->meaning->getOperator(context),
                                         *noun.meaning->getInstances(), context)
            : restrictInstances(*modifier.meaning->getOperator(context), *noun.meaning->getInstances(),
                                context);
    return {.formula = rule.formatFormula({}, removeOuterParentheses(modifier.formula),
                                          removeOuterParentheses(noun.formula)),
            .meaning = std::make_shared<const Meaning>(nullptr, std::move(instances)),
            .wordCount = modifier.wordCount + noun.wordCount,
            .bound = modifier.bound * noun.bound};
}

} // namespace

DerivationNode Constituent::toDerivationNode() const {
    return {.formula = removeOuterParentheses(formula),
            .meaning = meaning,
            .factors = factors | std::views::transform(&Constituent::toDerivationNode) |
                       std::ranges::to<std::vector>()};
}

Constituent createIdentityConstituent(const Model& model) {
    const auto size = static_cast<Index>(model.getEmbeddings().getDimensionCount());
    return {.formula = "I",
            .meaning = std::make_shared<const Meaning>(Operator::fromMatrix(Matrix::Identity(size, size))),
            .isIdentity = true};
}

Constituent applyRule(const Rule& rule, const Constituent& functor, const Constituent& argument,
                      RuleApplication::Kind kind, const TaskContext& context) {
    const bool isFunctorRestricted = RuleApplication{.kind = kind}.isFunctorRestricted();
    const Constituent& restricted = isFunctorRestricted ? functor : argument;
    const Constituent& restricting = isFunctorRestricted ? argument : functor;
    if (rule.keepsFactors()) {
        return concatenateFactors(restricted, restricting);
    }
    return rule.weighsInstances() ? applyRestriction(rule, restricting, restricted, context)
                                  : applyMatrixRule(rule, functor, argument, kind, context);
}

Constituent addConstituents(const Constituent& a, const Constituent& b, const TaskContext& context) {
    if (!a.meaning || !b.meaning) {
        return concatenateFactors(a, b);
    }
    return {.formula = std::format("({} + {})", a.formula, b.formula),
            .meaning = addMeanings(*a.meaning, *b.meaning, context),
            .wordCount = std::max(a.wordCount, b.wordCount),
            .bound = a.bound + b.bound};
}

Constituent negateConstituent(const Constituent& operand, const DerivationInput& input,
                              const TaskContext& context) {
    if (operand.negatedOperand) {
        return *operand.negatedOperand;
    }
    if (!operand.factors.empty()) {
        return createProductConstituent(operand.factors |
                                        std::views::transform([&](const Constituent& factor) {
                                            return negateConstituent(factor, input, context);
                                        }) |
                                        std::ranges::to<std::vector>());
    }
    const bool isForMembers = input.purpose == DerivationPurpose::Members;
    const bool isUnitBound = isForMembers || operand.bound < 1 + tolerance::eigenvalueTolerance;
    const double bound = isUnitBound ? 1 : operand.bound;
    const std::string formula =
        std::format("{}I − {}", isUnitBound ? "" : formatNumber(bound) + " ", operand.formula);
    const Operator& value = *operand.meaning->getOperator(context);
    // A sum of alternatives has no bound, and members depend only on relative weights.
    const double divisor = isForMembers ? std::max(1.0, value.getLargestEigenvalue()) : bound;
    const OperatorPtr negation =
        divisor > 1 ? computeNegation(*scaleOperator(value, 1 / divisor)) : computeNegation(value);
    if (!negation) {
        throw Error("“{}” cannot be negated under the scaling {}: it has the eigenvalue {}, so {} is not "
                    "positive. Use the scaling shared.",
                    removeOuterParentheses(operand.formula), input.scaling->name,
                    formatNumber(value.getLargestEigenvalue()), formula);
    }
    std::optional<WeightedInstances> alternatives;
    if (isForMembers && operand.meaning->getInstances()) {
        alternatives = findAlternatives(input.model, *operand.meaning->getInstances(), context);
    }
    return {.formula = std::format("({})", formula),
            .meaning = std::make_shared<const Meaning>(
                isUnitBound ? negation : scaleOperator(*negation, bound), std::move(alternatives)),
            .wordCount = operand.wordCount,
            .bound = bound,
            .isAbsence = isForMembers,
            .negatedOperand = std::make_shared<const Constituent>(operand)};
}

} // namespace loewner
