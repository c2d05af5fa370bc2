#pragma once

#include "core/base/parameter_schema.h"
#include "core/semantics/rules.h"
#include "core/semantics/scaling.h"

namespace loewner {

constexpr int maxTensorPower = 8;

struct CompositionOptions {
    RulePtr rule = getRule("mult");
    ScalingPtr scaling = getScaling("auto");
    /// Above 1, a word is Σ p (uuᵀ)^⊗power over the unit vectors u of its instances.
    int power = 1;

    static const ParameterSchema<CompositionOptions>& getSchema();
    bool operator==(const CompositionOptions&) const = default;
};

/// Throws a UsageError unless the power is 1. `subject` starts the message: "A ranking".
void requireFirstPower(const CompositionOptions& options, std::string_view subject);

} // namespace loewner
