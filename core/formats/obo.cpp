// The OBO flat file format, versions 1.0 to 1.4: stanzas of "tag: value {qualifiers} ! comment" lines.

#include "core/base/input_file.h"
#include "core/base/text.h"
#include "core/formats/ontology.h"

#include <utility>

namespace loewner {
namespace {

/// Removes the text before the first unescaped `isTerminator` from `text`, and returns it unescaped.
std::string consumeOboText(std::string_view& text, bool (*isTerminator)(std::string_view remainder)) {
    std::string value;
    for (; !text.empty() && !isTerminator(text); text.remove_prefix(1)) {
        if (text.front() == '\\' && text.size() > 1) {
            text.remove_prefix(1);
            value += std::string_view("nWt").contains(text.front()) ? ' ' : text.front();
        } else {
            value += text.front();
        }
    }
    return value;
}

/// The value without its qualifiers and comment. Chemical names contain braces that are not qualifiers.
std::string parseOboValue(std::string_view text) {
    const std::string value = consumeOboText(text, [](std::string_view remainder) {
        if (remainder.starts_with(" {")) {
            const std::size_t keyEnd = remainder.find_first_of("={} ", 2);
            return keyEnd != std::string_view::npos && remainder[keyEnd] == '=';
        }
        return remainder.starts_with(" !") || remainder.starts_with("\t!");
    });
    return std::string(trimWhitespace(value));
}

class OboReader {
public:
    explicit OboReader(std::string path) : path_(std::move(path)) {}

    Ontology read(const TaskContext& context) && {
        constexpr std::size_t progressLineCount = 4096;
        const std::string stage = "Reading " + getFileName(path_);
        const std::string text = InputFile(path_, context).readText();
        for (const auto line : std::views::split(text, text.contains('\n') ? '\n' : '\r')) {
            if (lineNumber_++ % progressLineCount == 0) {
                context.reportProgress(stage, static_cast<double>(line.begin() - text.begin()) /
                                                  static_cast<double>(text.size()));
            }
            readLine(trimWhitespace(std::string_view(line)));
        }
        finishStanza();
        return std::move(ontology_);
    }

private:
    void readLine(std::string_view line) {
        if (line.starts_with('[')) {
            finishStanza();
            termLineNumber_ = line.starts_with("[Term]") ? lineNumber_ : 0;
        } else if (termLineNumber_ > 0 && !line.empty() && !line.starts_with('!')) {
            const std::size_t colonIndex = line.find(':');
            if (colonIndex == std::string_view::npos) {
                throw Error("{}, line {}: expected “tag: value”.", path_, lineNumber_);
            }
            readTag(trimWhitespace(line.substr(0, colonIndex)), trimWhitespace(line.substr(colonIndex + 1)));
        }
    }

    void readTag(std::string_view tag, std::string_view value) {
        if (tag == "id") {
            term_.identifier = parseOboValue(value);
        } else if (tag == "name") {
            term_.labels.insert(term_.labels.begin(), {.text = parseOboValue(value)});
        } else if (tag == "def") {
            term_.definition = value.starts_with('"') ? consumeQuotedText(value) : parseOboValue(value);
        } else if (tag == "synonym" || tag == "exact_synonym") {
            // A broad, narrow or related synonym denotes another class.
            std::string synonym = consumeQuotedText(value);
            if (tag == "exact_synonym" || trimWhitespace(value).starts_with("EXACT")) {
                term_.labels.push_back({.text = std::move(synonym), .senseRank = 1});
            }
        } else if (tag == "is_a" || tag == "intersection_of") {
            // An operand with a relation, such as "part_of SO:0000673", is not a superclass.
            if (std::string parent = parseOboValue(value); tag == "is_a" || !parent.contains(' ')) {
                parentIdentifiers_.push_back(std::move(parent));
            }
        } else if (tag == "is_obsolete") {
            term_.isObsolete = normalizeLemma(parseOboValue(value)) == "true";
        }
    }

    std::string consumeQuotedText(std::string_view& text) const {
        if (text.starts_with('"')) {
            text.remove_prefix(1);
            std::string value =
                consumeOboText(text, [](std::string_view remainder) { return remainder.starts_with('"'); });
            if (!text.empty()) {
                text.remove_prefix(1);
                return value;
            }
        }
        throw Error("{}, line {}: expected text between two quotation marks.", path_, lineNumber_);
    }

    /// Stanzas with the same id are merged.
    void finishStanza() {
        if (termLineNumber_ == 0) {
            return;
        }
        if (term_.identifier.empty()) {
            throw Error("{}, line {}: the term has no id.", path_, termLineNumber_);
        }
        Ontology::Concept& term = ontology_.getOrAddConcept(term_.identifier);
        term.isDeclared = true;
        term.isObsolete |= term_.isObsolete;
        term.labels.append_range(term_.labels);
        if (term.definition.empty()) {
            term.definition = term_.definition;
        }
        for (const std::string& parent : std::exchange(parentIdentifiers_, {})) {
            ontology_.addLink(term_.identifier, parent);
        }
        term_ = {};
    }

    std::string path_;
    Ontology ontology_;
    std::size_t lineNumber_ = 0;
    /// The first line of the current stanza, or 0 if it is not a [Term].
    std::size_t termLineNumber_ = 0;
    Ontology::Concept term_;
    std::vector<std::string> parentIdentifiers_;
};

} // namespace

Ontology readObo(const std::string& path, const TaskContext& context) {
    return OboReader(path).read(context);
}

} // namespace loewner
