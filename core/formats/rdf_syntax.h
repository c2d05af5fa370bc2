#pragma once

#include "core/base/task_context.h"

#include <span>
#include <string>

namespace loewner {

struct RdfTerm {
    enum Kind { Iri, BlankNode, Literal };

    Kind kind = Iri;
    std::string_view text;
    /// The language tag of a literal.
    std::string_view language;
};

/// The views are valid only during the callback.
struct RdfTriple {
    RdfTerm subject;
    std::string_view predicate;
    RdfTerm object;
};

/// Calls `onTriple` for each triple of a file in RDF/XML or else Turtle. It opens no other file and no
/// network connection: imports and external entities are not loaded. A syntax error is an Error.
void parseRdf(const std::string& path, bool isXml, const std::function<void(const RdfTriple&)>& onTriple,
              const TaskContext& context);

/// `prefix` abbreviates `namespaceIri`. Subjects must be IRIs, and objects IRIs or literals.
std::string serializeTurtle(std::span<const RdfTriple> triples, const std::string& prefix,
                            const std::string& namespaceIri);

} // namespace loewner
