#include "core/formats/rdf_syntax.h"

#include "core/base/input_file.h"
#include "core/base/text.h"

#include <QRegularExpression>
#include <QXmlStreamReader>
#include <raptor2.h>

#include <mutex>
#include <utility>

namespace loewner {
namespace {

template <typename Object>
using RaptorPtr = std::unique_ptr<Object, void (*)(Object*)>;

/// Each Raptor world initializes and frees libxml2's global state, so only one may exist at a time.
std::mutex& getRaptorMutex() {
    static std::mutex mutex;
    return mutex;
}

RaptorPtr<raptor_world> createRaptorWorld() {
    RaptorPtr<raptor_world> world(raptor_new_world(), raptor_free_world);
    raptor_world_set_flag(world.get(), RAPTOR_WORLD_FLAG_WWW_SKIP_INIT_FINISH, 1);
    raptor_world_set_flag(world.get(), RAPTOR_WORLD_FLAG_URI_INTERNING, 0);
    return world;
}

const unsigned char* toRaptorBytes(const char* text) {
    return reinterpret_cast<const unsigned char*>(text);
}

RaptorPtr<raptor_term> createRaptorTerm(raptor_world* world, const RdfTerm& term) {
    const std::string text(term.text);
    const std::string language(term.language);
    return {term.kind == RdfTerm::Literal
                ? raptor_new_term_from_literal(world, toRaptorBytes(text.c_str()), nullptr,
                                               language.empty() ? nullptr : toRaptorBytes(language.c_str()))
                : raptor_new_term_from_uri_string(world, toRaptorBytes(text.c_str())),
            raptor_free_term};
}

std::string_view toRdfText(const unsigned char* bytes, std::size_t size) {
    return {reinterpret_cast<const char*>(bytes), size};
}

RdfTerm toRdfTerm(const raptor_term& term) {
    if (term.type == RAPTOR_TERM_TYPE_LITERAL) {
        const raptor_term_literal_value& literal = term.value.literal;
        return {RdfTerm::Literal, toRdfText(literal.string, literal.string_len),
                toRdfText(literal.language, literal.language ? literal.language_len : 0)};
    }
    if (term.type == RAPTOR_TERM_TYPE_BLANK) {
        return {RdfTerm::BlankNode, toRdfText(term.value.blank.string, term.value.blank.string_len)};
    }
    std::size_t size = 0;
    const unsigned char* bytes = raptor_uri_as_counted_string(term.value.uri, &size);
    return {RdfTerm::Iri, toRdfText(bytes, size)};
}

/// libxml2 opens the file of an external parameter entity whatever Raptor's options, so none may be declared.
/// `prefix` must reach the root element, in an encoding in which the search can see a declaration.
void rejectParameterEntities(const std::string& path, const std::string& prefix) {
    QXmlStreamReader xml(QByteArray::fromStdString(prefix));
    if (!xml.readNextStartElement()) {
        throw Error("{}, line {}: invalid XML before the root element. {}", path, xml.lineNumber(),
                    xml.errorString().toStdString());
    }
    // Without its zero bytes, ASCII is the same in UTF-16 and UTF-32.
    if (QString::fromLatin1(prefix).remove(u'\0').contains(QRegularExpression(R"(<!ENTITY\s*%)"))) {
        throw Error("{} declares a parameter entity (<!ENTITY %), which is refused because it can load "
                    "another file.",
                    path);
    }
}

class RaptorParser {
public:
    RaptorParser(std::string path, const char* syntaxName, std::function<void(const RdfTriple&)> onTriple)
        : path_(std::move(path)), onTriple_(std::move(onTriple)) {
        raptor_world_set_log_handler(world_.get(), this, handleMessage);
        parser_.reset(raptor_new_parser(world_.get(), syntaxName));
        // A fixed base keeps the file's location out of relative IRIs.
        baseIri_.reset(raptor_new_uri(world_.get(), toRaptorBytes("file:///")));
        if (!parser_ || !baseIri_) {
            throw std::bad_alloc();
        }
        raptor_parser_set_option(parser_.get(), RAPTOR_OPTION_NO_NET, nullptr, 1);
        raptor_parser_set_option(parser_.get(), RAPTOR_OPTION_NO_FILE, nullptr, 1);
        raptor_parser_set_option(parser_.get(), RAPTOR_OPTION_LOAD_EXTERNAL_ENTITIES, nullptr, 0);
        raptor_parser_set_statement_handler(parser_.get(), this, handleStatement);
        raptor_parser_parse_start(parser_.get(), baseIri_.get());
    }

    void parseChunk(std::string_view bytes, bool isLast) {
        const int status =
            raptor_parser_parse_chunk(parser_.get(), toRaptorBytes(bytes.data()), bytes.size(), isLast);
        if (exception_) {
            std::rethrow_exception(exception_);
        }
        if (status != 0) {
            throw Error("{} is not valid RDF.", path_);
        }
    }

private:
    /// An exception must not unwind through Raptor, so the first one is stored for parseChunk.
    void runCallback(const auto& callback) noexcept {
        try {
            if (!exception_) {
                callback();
            }
        } catch (...) {
            exception_ = std::current_exception();
            raptor_parser_parse_abort(parser_.get());
        }
    }

    static void handleStatement(void* data, raptor_statement* statement) {
        auto& self = *static_cast<RaptorParser*>(data);
        self.runCallback([&] {
            self.onTriple_({toRdfTerm(*statement->subject), toRdfTerm(*statement->predicate).text,
                            toRdfTerm(*statement->object)});
        });
    }

    static void handleMessage(void* data, raptor_log_message* message) {
        auto& self = *static_cast<RaptorParser*>(data);
        if (message->level < RAPTOR_LOG_LEVEL_ERROR || !self.parser_) {
            return;
        }
        self.runCallback([&] {
            const raptor_locator* locator =
                message->locator ? message->locator : raptor_parser_get_locator(self.parser_.get());
            throw Error("{}, line {}: invalid RDF ({}).", self.path_, std::max(locator->line, 1),
                        QString::fromUtf8(message->text).simplified().toStdString());
        });
    }

    std::string path_;
    std::function<void(const RdfTriple&)> onTriple_;
    std::exception_ptr exception_;
    RaptorPtr<raptor_world> world_ = createRaptorWorld();
    RaptorPtr<raptor_uri> baseIri_{nullptr, raptor_free_uri};
    RaptorPtr<raptor_parser> parser_{nullptr, raptor_free_parser};
};

} // namespace

void parseRdf(const std::string& path, bool isXml, const std::function<void(const RdfTriple&)>& onTriple,
              const TaskContext& context) {
    constexpr std::size_t chunkByteCount = 1 << 18;
    const std::scoped_lock lock(getRaptorMutex());
    const std::string stage = "Reading " + getFileName(path);
    context.reportProgress(stage, 0);
    InputFile file(path, context);
    RaptorParser parser(path, isXml ? "rdfxml" : "turtle", [&](const RdfTriple& triple) {
        context.throwIfCancelled();
        onTriple(triple);
    });
    if (!isXml) {
        // Raptor's Turtle lexer fails on a token that spans two chunks.
        parser.parseChunk(file.readText(), true);
        return;
    }
    std::string chunk;
    file.readInto(chunk, chunkByteCount);
    rejectParameterEntities(path, chunk);
    while (!chunk.empty()) {
        context.reportProgress(stage, file.getProgress());
        parser.parseChunk(std::exchange(chunk, {}), false);
        file.readInto(chunk, chunkByteCount);
    }
    parser.parseChunk("", true);
}

std::string serializeTurtle(std::span<const RdfTriple> triples, const std::string& prefix,
                            const std::string& namespaceIri) {
    const std::scoped_lock lock(getRaptorMutex());
    const RaptorPtr<raptor_world> world = createRaptorWorld();
    const RaptorPtr<raptor_serializer> serializer(raptor_new_serializer(world.get(), "turtle"),
                                                  raptor_free_serializer);
    const RaptorPtr<raptor_uri> iri(raptor_new_uri(world.get(), toRaptorBytes(namespaceIri.c_str())),
                                    raptor_free_uri);
    raptor_serializer_set_namespace(serializer.get(), iri.get(), toRaptorBytes(prefix.c_str()));
    void* bytes = nullptr;
    std::size_t size = 0;
    raptor_serializer_start_to_string(serializer.get(), nullptr, &bytes, &size);
    for (const RdfTriple& triple : triples) {
        const auto subject = createRaptorTerm(world.get(), triple.subject);
        const auto predicate = createRaptorTerm(world.get(), {.text = triple.predicate});
        const auto object = createRaptorTerm(world.get(), triple.object);
        raptor_statement statement{.world = world.get(),
                                   .usage = -1,
                                   .subject = subject.get(),
                                   .predicate = predicate.get(),
                                   .object = object.get()};
        raptor_serializer_serialize_statement(serializer.get(), &statement);
    }
    raptor_serializer_serialize_end(serializer.get());
    const RaptorPtr<void> owner(bytes, raptor_free_memory);
    return {static_cast<const char*>(bytes), size};
}

} // namespace loewner
