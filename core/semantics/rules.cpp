#include "core/semantics/rules.h"

#include "core/algebra/operator.h"
#include "core/algebra/products.h"

#include <format>

namespace loewner {
namespace {

using OperatorProduct = OperatorPtr (*)(const Operator&, const Operator&);

template <OperatorProduct Product>
OperatorPtr multiplyFunctorFirst(const RuleApplication& application) {
    return Product(*application.functor.value, *application.argument.value);
}

template <OperatorProduct Product>
OperatorPtr multiplyArgumentFirst(const RuleApplication& application) {
    return Product(*application.argument.value, *application.functor.value);
}

OperatorPtr selectHeadOperand(const RuleApplication& application) {
    return (application.isFunctorHead() ? application.functor : application.argument).value;
}

OperatorPtr addOperands(const RuleApplication& application) {
    return computeWeightedSum(1, *application.functor.value, 1, *application.argument.value);
}

OperatorPtr averageOperands(const RuleApplication& application) {
    const Operand& functor = application.functor;
    const Operand& argument = application.argument;
    const double wordCount = functor.wordCount + argument.wordCount;
    return computeWeightedSum(functor.wordCount / wordCount, *functor.value, argument.wordCount / wordCount,
                              *argument.value);
}

std::vector<Rule> createBuiltInRules() {
    using enum Rule::Wiring;
    return {
        {.name = "verb-only",
         .publishedName = "Verb only",
         .formulaPattern = "{2}",
         .preservesOrder = true,
         .apply = selectHeadOperand},
        {.name = "add",
         .publishedName = "Addition",
         .formulaPattern = "({0} + {1})",
         .wiring = Sum,
         .preservesOrder = true,
         .apply = addOperands},
        {.name = "average",
         .publishedName = "Average",
         .formulaPattern = "({3} {0} + {4} {1})",
         .wiring = Sum,
         .preservesOrder = true,
         .apply = averageOperands},
        {.name = "mult",
         .publishedName = "Mult",
         .formulaPattern = "({0} ⊙ {1})",
         .wiring = Spider,
         .preservesOrder = true,
         .apply = multiplyFunctorFirst<computeHadamardProduct>},
        {.name = "bmult-verb",
         .publishedName = "MMult2 for two words; BMult-V",
         .formulaPattern = "B({0}, {1})",
         .wiring = Root,
         .apply = multiplyFunctorFirst<computeBmult>},
        {.name = "bmult-noun",
         .publishedName = "MMult1, MMultO; BMult-N",
         .formulaPattern = "B({1}, {0})",
         .wiring = Root,
         .isArgumentActing = true,
         .apply = multiplyArgumentFirst<computeBmult>},
        {.name = "bmult-noun-subject-first",
         .publishedName = "MMultS",
         .formulaPattern = "B({1}, {0})",
         .wiring = Root,
         .isArgumentActing = true,
         .appliesSubjectFirst = true,
         .apply = multiplyArgumentFirst<computeBmult>},
        {.name = "kmult-verb",
         .publishedName = "KMult-V",
         .formulaPattern = "K({0}, {1})",
         .wiring = Projectors,
         .apply = multiplyFunctorFirst<computeKmult>},
        {.name = "kmult-noun",
         .publishedName = "KMult-N",
         .formulaPattern = "K({1}, {0})",
         .wiring = Projectors,
         .isArgumentActing = true,
         .apply = multiplyArgumentFirst<computeKmult>},
        {.name = "restrict", .formulaPattern = "R({5}, {6})", .wiring = Instances},
        {.name = "tensor", .formulaPattern = "({6} ⊗ {5})", .wiring = Product, .preservesOrder = true},
    };
}

} // namespace

const Registry<Rule>& Rule::getRegistry() {
    static const Registry<Rule> registry("rule", createBuiltInRules());
    return registry;
}

std::string Rule::formatHelp() const {
    return std::format("The rule of composition: {}{}", formatTransitiveFormula(),
                       publishedName.empty() ? "" : "\nPublished as " + publishedName);
}

std::string Rule::formatFormula(const RuleApplication& application, std::string_view functor,
                                std::string_view argument) const {
    const int wordCount = application.functor.wordCount + application.argument.wordCount;
    const std::string functorFraction = std::format("{}⁄{}", application.functor.wordCount, wordCount);
    const std::string argumentFraction = std::format("{}⁄{}", application.argument.wordCount, wordCount);
    const std::string_view head = application.isFunctorHead() ? functor : argument;
    const std::string_view restricting = application.isFunctorRestricted() ? argument : functor;
    const std::string_view restricted = application.isFunctorRestricted() ? functor : argument;
    return std::vformat(formulaPattern, std::make_format_args(functor, argument, head, functorFraction,
                                                              argumentFraction, restricting, restricted));
}

std::string Rule::formatTransitiveFormula() const {
    const std::string innerFormula =
        formatFormula({.kind = RuleApplication::Kind::Object}, "v", appliesSubjectFirst ? "s" : "o");
    return removeOuterParentheses(
        formatFormula({.functor = {.wordCount = 2}}, innerFormula, appliesSubjectFirst ? "o" : "s"));
}

const std::vector<RulePtr>& getRules() {
    return Rule::getRegistry().getEntries();
}

RulePtr getRule(std::string_view name) {
    return Rule::getRegistry().get(name);
}

std::string removeOuterParentheses(const std::string& formula) {
    return formula.starts_with('(') ? formula.substr(1, formula.size() - 2) : formula;
}

} // namespace loewner
