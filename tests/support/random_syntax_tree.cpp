#include "tests/support/random_syntax_tree.h"

namespace loewner {
namespace {

class SyntaxTreeGenerator {
public:
    SyntaxTreeGenerator(const Lexicon& lexicon, Random& random) : lexicon_(lexicon), random_(random) {}

    SyntaxTree drawTree() && {
        const NodeId root = addClause(Root, std::nullopt, 2);
        if (drawOneIn(6)) {
            addClause(Complement, addFunctionWord(WordClass::Subordinator, Modifier, root, "if"), 0);
        }
        return SyntaxTree(std::move(nodes_));
    }

private:
    using enum SyntaxRole;

    bool drawOneIn(std::size_t count) { return random_.drawIndex(count) == 0; }

    NodeId addFunctionWord(WordClass wordClass, SyntaxRole role, std::optional<NodeId> parent,
                           const std::string& lemma) {
        nodes_.push_back(
            {.wordClass = wordClass, .role = role, .parent = parent, .lemma = lemma, .surfaceForm = lemma});
        return nodes_.size() - 1;
    }

    NodeId addContentWord(WordClass wordClass, SyntaxRole role, std::optional<NodeId> parent) {
        const std::string lemma(
            lexicon_.getLemma(static_cast<LemmaId>(random_.drawIndex(lexicon_.getLemmaCount()))));
        const NodeId id = addFunctionWord(wordClass, role, parent, lemma);
        nodes_[id].term = Term{{{lemma}}};
        nodes_[id].isNegated = drawOneIn(10);
        return id;
    }

    NodeId addCoordinatedWords(WordClass wordClass, SyntaxRole role, std::optional<NodeId> parent) {
        if (!drawOneIn(6)) {
            return addContentWord(wordClass, role, parent);
        }
        const NodeId id = addFunctionWord(WordClass::Conjunction, role, parent, drawOneIn(2) ? "and" : "or");
        addContentWord(wordClass, Conjunct, id);
        addContentWord(wordClass, Conjunct, id);
        return id;
    }

    void addArgument(SyntaxRole role, NodeId verb, int depth) {
        if (drawOneIn(8)) {
            addFunctionWord(drawOneIn(2) ? WordClass::Pronoun : WordClass::Noun, role, verb, "she");
            return;
        }
        const NodeId noun = addCoordinatedWords(WordClass::Noun, role, verb);
        addFunctionWord(WordClass::Determiner, Determiner, noun,
                        random_.drawElement(std::array{"some", "some", "all", "no"}));
        if (drawOneIn(3)) {
            addCoordinatedWords(WordClass::Adjective, Modifier, noun);
        }
        if (drawOneIn(5)) {
            addContentWord(
                WordClass::Noun, Object,
                addFunctionWord(WordClass::Preposition, Modifier, noun, drawOneIn(2) ? "in" : "without"));
        }
        if (depth > 0 && drawOneIn(4)) {
            addClause(RelativeClause, noun, depth - 1);
        }
    }

    NodeId addClause(SyntaxRole role, std::optional<NodeId> parent, int depth) {
        const NodeId verb = addCoordinatedWords(WordClass::Verb, role, parent);
        if (role == RelativeClause) {
            nodes_[verb].gapRole = Subject;
        } else {
            addArgument(Subject, verb, depth);
        }
        if (drawOneIn(4)) {
            addFunctionWord(WordClass::FunctionWord, Negation, verb, "not");
        }
        if (drawOneIn(2)) {
            addArgument(Object, verb, depth);
        }
        if (drawOneIn(6)) {
            addContentWord(WordClass::Adverb, Modifier, verb);
        }
        return verb;
    }

    const Lexicon& lexicon_;
    Random& random_;
    std::vector<SyntaxNode> nodes_;
};

} // namespace

SyntaxTree drawSyntaxTree(const Lexicon& lexicon, Random& random) {
    return SyntaxTreeGenerator(lexicon, random).drawTree();
}

} // namespace loewner
