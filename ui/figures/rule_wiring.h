#pragma once

// The inside of a rule of composition, as a string diagram with one wire for kets and one for bras.

#include "core/semantics/rules.h"
#include "ui/render/drawing.h"

namespace loewner {

/// The mark of one application on a cup: "⊙", "+", "B". Empty for a rule that only keeps the head.
std::string getRuleSymbol(const Rule& rule);

/// The application of a verb or modifier v to a noun n, in a frame whose top left corner is `origin`.
Element buildRuleWiringElement(const Rule& rule, QPointF origin);

} // namespace loewner
