#pragma once

#include <optional>
#include <string_view>

namespace loewner {

enum class OntologySyntax {
    Obo,
    /// Includes N-Triples, which is a subset.
    Turtle,
    RdfXml,
    WordNetLmf,
    // These are detected only so that an error can name them.
    OwlXml,
    OwlFunctional,
    OwlManchester,
    OtherXml,
};

/// `prefix` is the first bytes of a file. Returns nullopt for any other content, such as a table.
std::optional<OntologySyntax> detectOntologySyntax(std::string_view prefix);

/// "OBO", "RDF/XML"
std::string_view getOntologySyntaxName(OntologySyntax syntax);

} // namespace loewner
