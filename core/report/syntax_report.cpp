#include "core/report/syntax_report.h"

namespace loewner {

std::string formatRole(const SyntaxNode& node) {
    switch (node.wordClass) {
    case WordClass::Verb:
        return "verb";
    case WordClass::Adjective:
        return "adjective";
    case WordClass::Adverb:
        return "adverb";
    case WordClass::Preposition:
        return "preposition";
    case WordClass::Conjunction:
    case WordClass::Subordinator:
        return "conjunction";
    default:
        return std::string(getRoleName(node.role));
    }
}

} // namespace loewner
