#pragma once

#include "core/semantics/logical_form.h"

namespace loewner {

/// What is known at one point of a proof. It points into logical forms.
struct FactSet {
    std::vector<const Literal*> literals{};
    std::vector<const Condition*> conditions{};

    FactSet addBox(const FormBox& box) const {
        FactSet facts = *this;
        for (const Literal& literal : box.literals) {
            facts.literals.push_back(&literal);
        }
        for (const Condition& condition : box.conditions) {
            facts.conditions.push_back(&condition);
        }
        return facts;
    }

    FactSet removeCondition(const Condition* condition) const {
        FactSet facts = *this;
        std::erase(facts.conditions, condition);
        return facts;
    }
};

} // namespace loewner
