#include "core/semantics/scaling.h"

#include "core/algebra/operator.h"
#include "core/model/word_operator.h"

#include <format>

namespace loewner {
namespace {

OperatorPtr divideOperator(const Operator& a, double divisor) {
    return scaleOperator(a, 1 / divisor);
}

OperatorPtr divideByCommonDivisor(const WordOperator& word, const Scaling::EigenvalueSupplier& getDivisor) {
    return divideOperator(*word.getOperator(), getDivisor());
}

OperatorPtr divideByOwnLargestEigenvalue(const WordOperator& word, const Scaling::EigenvalueSupplier&) {
    return divideOperator(*word.getOperator(), word.getOperator()->getLargestEigenvalue());
}

std::vector<Scaling> createBuiltInScalings() {
    using Supplier = Scaling::EigenvalueSupplier;
    return {
        {.name = "auto",
         .description = "none, or shared if a phrase needs its words below I, as a negation does",
         .preservesOrder = true,
         .selectDelegate =
             [](bool needsBoundedWords) { return getScaling(needsBoundedWords ? "shared" : "none"); }},
        {.name = "none",
         .description = "each operator unchanged",
         .preservesOrder = true,
         .isIdentity = true,
         .apply = [](const WordOperator& word, const Supplier&) { return word.getOperator(); }},
        {.name = "shared",
         .description = "divided by the largest eigenvalue among all the words",
         .preservesOrder = true,
         .divisorScope = Scaling::DivisorScope::ComparedWords,
         .apply = divideByCommonDivisor},
        {.name = "global",
         .description = "divided by the largest eigenvalue of the operator of the whole lexicon",
         .preservesOrder = true,
         .divisorScope = Scaling::DivisorScope::WholeLexicon,
         .apply = divideByCommonDivisor},
        {.name = "lexicon",
         .description = "whitened by the operator of the whole lexicon",
         .preservesOrder = true,
         .isWhitening = true,
         .apply = [](const WordOperator& word, const Supplier&) { return word.getWhitenedOperator(); }},
        {.name = "max-eig",
         .description = "each divided by its own largest eigenvalue",
         .apply = divideByOwnLargestEigenvalue},
        {.name = "max-eig-phrase",
         .description = "as max-eig, and a composed operator too if its largest eigenvalue exceeds 1",
         .normalizesPhrase = true,
         .apply = divideByOwnLargestEigenvalue},
        {.name = "trace",
         .description = "each divided by its trace",
         .apply =
             [](const WordOperator& word, const Supplier&) {
                 return divideOperator(*word.getOperator(), word.getOperator()->getTrace());
             }},
    };
}

} // namespace

const Registry<Scaling>& Scaling::getRegistry() {
    static const Registry<Scaling> registry("scaling", createBuiltInScalings());
    return registry;
}

std::string Scaling::formatHelp() const {
    return std::format("Scaling: {}.{}", description, preservesOrder ? "" : " It does not keep the order.");
}

const std::vector<ScalingPtr>& getScalings() {
    return Scaling::getRegistry().getEntries();
}

ScalingPtr getScaling(std::string_view name) {
    return Scaling::getRegistry().get(name);
}

ScalingPtr resolveScaling(const ScalingPtr& scaling, bool needsBoundedWords) {
    return scaling->selectDelegate ? scaling->selectDelegate(needsBoundedWords) : scaling;
}

} // namespace loewner
