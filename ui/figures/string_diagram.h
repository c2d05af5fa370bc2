#pragma once

#include "core/semantics/rules.h"
#include "core/syntax/pregroup.h"
#include "ui/render/drawing.h"

namespace loewner {

struct StringDiagramStyle {
    RulePtr rule;
    ColorSpec wordColor;
    bool isDoubled = false;
};

/// The selectable elements are ElementKind::DiagramWord, DiagramCup and DiagramOutput. The inside of each
/// rule that a cup applies is drawn to the right.
Drawing drawStringDiagram(const SyntaxTree& tree, const PregroupReduction& reduction,
                          const StringDiagramStyle& style);

} // namespace loewner
