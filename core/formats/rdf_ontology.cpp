// Maps the vocabularies of RDFS, OWL, SKOS and the OBO Foundry to an Ontology.

#include "core/base/text.h"
#include "core/formats/ontology.h"
#include "core/formats/rdf_syntax.h"

#include <QUrl>

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace loewner {
namespace {

/// The text properties are in descending order of preference.
enum class RdfProperty {
    PreferredLabel,
    Label,
    Synonym,
    Definition,
    Comment,
    LiteralForm,
    Type,
    Broader,
    Narrower,
    Equivalent,
    /// Leads from a class expression or a list node to a superclass, or to another list node.
    Conjunct,
    Deprecated,
};

constexpr std::string_view owlNamespace = "http://www.w3.org/2002/07/owl#";

std::string_view getLocalName(std::string_view iri) {
    iri = iri.substr(0, iri.find_last_not_of("#/") + 1);
    const std::size_t separatorIndex = iri.find_last_of("#/");
    return iri.substr((separatorIndex == std::string_view::npos ? iri.rfind(':') : separatorIndex) + 1);
}

std::optional<RdfProperty> findRdfProperty(std::string_view iri) {
    using enum RdfProperty;
    static const std::unordered_map<std::string_view, RdfProperty> propertyByIri{
        {"http://www.w3.org/1999/02/22-rdf-syntax-ns#type", Type},
        {"http://www.w3.org/1999/02/22-rdf-syntax-ns#first", Conjunct},
        {"http://www.w3.org/1999/02/22-rdf-syntax-ns#rest", Conjunct},
        {"http://www.w3.org/2000/01/rdf-schema#subClassOf", Broader},
        {"http://www.w3.org/2000/01/rdf-schema#label", Label},
        {"http://www.w3.org/2000/01/rdf-schema#comment", Comment},
        {"http://www.w3.org/2002/07/owl#equivalentClass", Equivalent},
        {"http://www.w3.org/2002/07/owl#intersectionOf", Conjunct},
        {"http://www.w3.org/2004/02/skos/core#broader", Broader},
        {"http://www.w3.org/2004/02/skos/core#narrower", Narrower},
        {"http://www.w3.org/2004/02/skos/core#prefLabel", PreferredLabel},
        {"http://www.w3.org/2004/02/skos/core#altLabel", Synonym},
        {"http://www.w3.org/2004/02/skos/core#definition", Definition},
        {"http://www.w3.org/2004/02/skos/core#scopeNote", Comment},
        {"http://www.w3.org/2008/05/skos-xl#prefLabel", PreferredLabel},
        {"http://www.w3.org/2008/05/skos-xl#altLabel", Synonym},
        {"http://www.w3.org/2008/05/skos-xl#literalForm", LiteralForm},
        {"http://purl.obolibrary.org/obo/IAO_0000115", Definition},
        {"http://www.geneontology.org/formats/oboInOwl#hasExactSynonym", Synonym},
    };
    if (const auto entry = propertyByIri.find(iri); entry != propertyByIri.end()) {
        return entry->second;
    }
    // SKOS has no such property, so thesauri use OWL's or define their own.
    return getLocalName(iri) == "deprecated" ? std::optional(Deprecated) : std::nullopt;
}

bool isConceptType(std::string_view iri) {
    return iri == "http://www.w3.org/2002/07/owl#Class" ||
           iri == "http://www.w3.org/2000/01/rdf-schema#Class" ||
           iri == "http://www.w3.org/2004/02/skos/core#Concept";
}

/// Excludes owl:Thing, owl:Nothing and rdf:nil.
bool isNamedConcept(std::string_view node) {
    return !node.starts_with("_:") && !node.starts_with(owlNamespace) &&
           node != "http://www.w3.org/1999/02/22-rdf-syntax-ns#nil";
}

class RdfOntologyCollector {
public:
    void addTriple(const RdfTriple& triple) {
        const std::optional<RdfProperty> property = findRdfProperty(triple.predicate);
        if (!property) {
            return;
        }
        const std::string subject = getNodeName(triple.subject);
        if (triple.object.kind != RdfTerm::Literal) {
            addResourceProperty(subject, *property, getNodeName(triple.object));
        } else if (property == RdfProperty::Deprecated) {
            ontology_.getOrAddConcept(subject).isObsolete |=
                triple.object.text == "true" || triple.object.text == "1";
        } else if (property <= RdfProperty::LiteralForm && !trimWhitespace(triple.object.text).empty()) {
            textsByNode_[subject].push_back(
                {*property, std::string(triple.object.text), std::string(triple.object.language)});
        }
    }

    Ontology finish(const std::string& path, const std::string& requestedLanguage,
                    const TaskContext& context) && {
        for (const auto& [child, expression] : superclassExpressions_) {
            context.throwIfCancelled();
            addConjunctLinks(child, expression);
        }
        for (const auto& [subject, property, labelNode] : labelResources_) {
            for (const Text& text : std::vector(textsByNode_[labelNode])) {
                if (text.property == RdfProperty::LiteralForm) {
                    textsByNode_[subject].push_back({property, text.value, text.language});
                }
            }
        }
        std::map<std::string, std::size_t> labelCountByLanguage;
        for (const Ontology::Concept* entry : declaredConcepts_) {
            for (const Text& text : textsByNode_[entry->identifier]) {
                if (text.property <= RdfProperty::Label && !text.language.empty()) {
                    ++labelCountByLanguage[text.language];
                }
            }
        }
        ontology_.language = selectLanguage(labelCountByLanguage, requestedLanguage, path);
        std::size_t untranslatedCount = 0;
        for (Ontology::Concept* entry : declaredConcepts_) {
            context.throwIfCancelled();
            untranslatedCount += assignTexts(*entry) ? 0 : 1;
        }
        if (labelCountByLanguage.size() > 1) {
            ontology_.notes.push_back(std::format(
                "The labels are in “{}”{}.", ontology_.language,
                untranslatedCount == 0 ? "" : ", except those of " + formatCount(untranslatedCount, "term")));
        }
        return std::move(ontology_);
    }

private:
    struct Text {
        RdfProperty property = RdfProperty::Label;
        std::string value;
        std::string language;
    };

    static std::string getNodeName(const RdfTerm& term) {
        return (term.kind == RdfTerm::BlankNode ? "_:" : "") + std::string(term.text);
    }

    void declareConcept(const std::string& node) {
        if (isNamedConcept(node) && !std::exchange(ontology_.getOrAddConcept(node).isDeclared, true)) {
            declaredConcepts_.push_back(&ontology_.getOrAddConcept(node));
        }
    }

    void addSuperclass(const std::string& child, const std::string& parent) {
        if (!isNamedConcept(child)) {
            return;
        }
        declareConcept(child);
        if (isNamedConcept(parent)) {
            declareConcept(parent);
            ontology_.addLink(child, parent);
        } else {
            superclassExpressions_.emplace_back(child, parent);
        }
    }

    void addResourceProperty(const std::string& subject, RdfProperty property, const std::string& object) {
        using enum RdfProperty;
        if (property == Type && isConceptType(object)) {
            declareConcept(subject);
        }
        if (property == Broader || property == Equivalent) {
            addSuperclass(subject, object);
        }
        if (property == Narrower || property == Equivalent) {
            addSuperclass(object, subject);
        }
        if (property == Conjunct) {
            conjunctsByNode_[subject].push_back(object);
        }
        if (property == PreferredLabel || property == Synonym) {
            labelResources_.emplace_back(subject, property, object);
        }
    }

    /// A subclass of an intersection is a subclass of each named operand.
    void addConjunctLinks(const std::string& child, const std::string& expression) {
        std::vector<std::string> stack{expression};
        std::unordered_set<std::string> visitedNodes;
        while (!stack.empty()) {
            const std::string node = std::move(stack.back());
            stack.pop_back();
            if (isNamedConcept(node)) {
                declareConcept(node);
                ontology_.addLink(child, node);
            } else if (conjunctsByNode_.contains(node) && visitedNodes.insert(node).second) {
                stack.append_range(conjunctsByNode_.at(node));
            }
        }
    }

    /// 0 for the selected language, then no language, English and any other.
    int getLanguageRank(const Text& text) const {
        if (text.language.empty()) {
            return 1;
        }
        if (matchesLanguage(text.language, ontology_.language)) {
            return 0;
        }
        return matchesLanguage(text.language, "en") ? 2 : 3;
    }

    /// Returns false if the concept has to take a label in another language.
    bool assignTexts(Ontology::Concept& entry) {
        constexpr int maxNativeRank = 1;
        std::vector<Text>& texts = textsByNode_[entry.identifier];
        std::ranges::stable_sort(
            texts, {}, [&](const Text& text) { return std::pair(getLanguageRank(text), text.property); });
        const auto name =
            std::ranges::find_if(texts, [](const Text& text) { return text.property <= RdfProperty::Label; });
        entry.labels.push_back(
            {name != texts.end()
                 ? name->value
                 : QUrl::fromPercentEncoding(QByteArrayView(getLocalName(entry.identifier)).toByteArray())
                       .toStdString()});
        for (const Text& text : texts) {
            if (getLanguageRank(text) > maxNativeRank) {
                break;
            }
            if (text.property <= RdfProperty::Synonym) {
                entry.labels.push_back({.text = text.value, .senseRank = 1});
            } else if (text.property <= RdfProperty::Comment && entry.definition.empty()) {
                entry.definition = text.value;
            }
        }
        return name == texts.end() || getLanguageRank(*name) <= maxNativeRank;
    }

    Ontology ontology_;
    std::vector<Ontology::Concept*> declaredConcepts_;
    std::unordered_map<std::string, std::vector<Text>> textsByNode_;
    std::unordered_map<std::string, std::vector<std::string>> conjunctsByNode_;
    /// A named class and an anonymous superclass.
    std::vector<std::pair<std::string, std::string>> superclassExpressions_;
    /// The labels of SKOS-XL: a concept, a property and the node that has the literal form.
    std::vector<std::tuple<std::string, RdfProperty, std::string>> labelResources_;
};

} // namespace

Ontology readRdfOntology(const std::string& path, bool isXml, const std::string& requestedLanguage,
                         const TaskContext& context) {
    RdfOntologyCollector collector;
    parseRdf(path, isXml, [&](const RdfTriple& triple) { collector.addTriple(triple); }, context);
    return std::move(collector).finish(path, requestedLanguage, context);
}

} // namespace loewner
