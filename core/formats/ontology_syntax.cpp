#include "core/formats/ontology_syntax.h"

#include <QRegularExpression>
#include <QStringDecoder>
#include <QXmlStreamReader>

#include <array>
#include <utility>

namespace loewner {
namespace {

OntologySyntax detectXmlSyntax(const QString& text) {
    QXmlStreamReader xml(text.trimmed());
    xml.readNextStartElement();
    if (xml.name() == u"LexicalResource") {
        return OntologySyntax::WordNetLmf;
    }
    if (xml.name() == u"Ontology") {
        return OntologySyntax::OwlXml;
    }
    // The root element rdf:RDF is optional, but the namespace is not.
    return text.contains("1999/02/22-rdf-syntax-ns#") ? OntologySyntax::RdfXml : OntologySyntax::OtherXml;
}

} // namespace

std::optional<OntologySyntax> detectOntologySyntax(std::string_view prefix) {
    constexpr std::size_t maxByteCount = 1 << 18;
    const QByteArrayView bytes(prefix.substr(0, maxByteCount));
    const QString text =
        QStringDecoder(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8))(bytes);
    const auto startsWith = [&](const QString& pattern) {
        // Blank lines and comment lines may precede it.
        return text.contains(QRegularExpression(R"(\A(?:\s++|#[^\r\n]*+)*+(?:)" + pattern + ')'));
    };
    if (startsWith(R"(@prefix\s|@base\s|(?i:prefix\s+[\w.-]*:|base)\s*<)") ||
        startsWith(R"((?:<[^\s<>]*:[^\s<>]*>|_:\S+)\s*(?:<[^\s<>]*>|a\s)\s*[<"_\[])")) {
        return OntologySyntax::Turtle;
    }
    if (startsWith(R"(<(?:\?xml|!|LexicalResource|[\w:]+\s[^<>]*xmlns))")) {
        return detectXmlSyntax(text);
    }
    if (startsWith("format-version:") ||
        text.contains(QRegularExpression(R"((*ANYCRLF)(?m)^\h*\[Term\]\h*$)"))) {
        return OntologySyntax::Obo;
    }
    if (startsWith(R"((?:Prefix|Ontology)\()")) {
        return OntologySyntax::OwlFunctional;
    }
    if (startsWith(R"(Prefix: \S*\s*<|Ontology: <)")) {
        return OntologySyntax::OwlManchester;
    }
    return std::nullopt;
}

std::string_view getOntologySyntaxName(OntologySyntax syntax) {
    return std::array{"OBO",
                      "Turtle or N-Triples",
                      "RDF/XML",
                      "WN-LMF",
                      "OWL/XML",
                      "OWL functional syntax",
                      "OWL Manchester syntax",

                      "XML"}[std::to_underlying(syntax)];
}

} // namespace loewner
