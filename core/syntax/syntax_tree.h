#pragma once

// A dependency tree whose edges are predicate-argument roles. Every word of the input is one node, and a node
// stands for the phrase that it heads: a noun for its noun phrase, a verb for its clause.
//
//     all small dogs do not bark      bark(Subject dog(Determiner all, Modifier small), Marker do, Negation
//     not) a whale is a fish               be(Subject whale(..), Predicate fish(..)) there is a dog in the
//     park      be(Expletive there, Subject dog(.., Modifier in(Object park(..)))) cats are chased by dogs
//     chase(Object cat, Marker be, Subject dog(Marker by)) dogs that chase cats            dog(RelativeClause
//     chase(Marker that, Object cat)), gapRole = Subject dogs run and bark               and(Subject dog,
//     Conjunct run, Conjunct bark) dogs want to run                want(Subject dog, Complement run(Marker
//     to)) if dogs bark, cats run          run(Modifier if(Complement bark(Subject dog)), Marker ",", Subject
//     cat)

#include "core/model/term.h"

namespace loewner {

/// The index of a node. Nodes are numbered in the order of their words in the text.
using NodeId = std::size_t;

enum class WordClass {
    /// Also a name. A compound that the dictionary lists ("hot dog", "birds of prey") is one node.
    Noun,
    /// Also the copula, whose lemma is "be".
    Verb,
    Adjective,
    Adverb,
    /// The lemma is the subject form: "he" for "him". It is "person" for "nobody", "someone" and the like,
    /// and "thing" for "nothing" and the like; SyntaxTree::getDeterminer gives their quantifier.
    Pronoun,
    /// Heads a prepositional phrase, and has an Object.
    Preposition,
    /// "and", "or", "but", "nor". Has two or more Conjuncts; its other children apply to every conjunct.
    Conjunction,
    /// "if", "unless", "because", "when". Has a Complement.
    Subordinator,
    /// Also one of several words, with a lemma such as "at_least", "a_few", "a_lot_of" or "more_than".
    Determiner,
    Numeral,
    /// An auxiliary, a modal, "not", "to", a relative pronoun, a particle or punctuation.
    FunctionWord,
    /// A word without part of speech: a phrase of one untagged word.
    Any,
};

/// The relation of a node to its parent.
enum class SyntaxRole {
    Root,
    /// The agent in both voices: in a passive it is the noun after "by".
    Subject,
    /// Of a verb, in both voices, or of a preposition.
    Object,
    IndirectObject,
    /// What the copula says of its subject: a noun, an adjective or a preposition. Also after "look" or
    /// "become".
    Predicate,
    /// A clause that is an argument: "wants [to run]", "knows [that dogs bark]".
    Complement,
    /// An adjective, a noun in a compound, an adverb, a prepositional phrase, or an adverbial clause.
    Modifier,
    /// A clause that modifies a noun, with or without a pronoun: "dogs [that bark]", "a man [wearing a hat]".
    RelativeClause,
    Conjunct,
    Determiner,
    Numeral,
    /// "[Tom's] dog", "[his] dog"
    Possessor,
    /// Lemma "not" or "never". It negates its parent's phrase: for a verb, the whole verb phrase.
    Negation,
    /// Lemma "can", "could", "may", "might", "must", "should", "would" or "ought". "will" is a Marker.
    Modal,
    /// The "there" of "there is".
    Expletive,
    /// A word whose meaning the tree already holds: an auxiliary, "to", "that", the "by" of a passive, the
    /// particle of a phrasal verb, "'s", punctuation.
    Marker,
};

/// None is the tense of an infinitive, a participle and an uninflected verb.
enum class Tense { None, Present, Past, Future };

std::string_view getRoleName(SyntaxRole role);

struct SyntaxNode {
    WordClass wordClass = WordClass::Any;
    SyntaxRole role = SyntaxRole::Root;
    /// Empty for the root.
    std::optional<NodeId> parent{};

    /// The lower-case base form, with underscores for spaces: "dog", "pick_up". "a" for "an".
    std::string lemma{};
    /// Empty for a function word, for the copula, and for a content word that the model lacks.
    std::optional<Term> term{};
    /// As typed, without `non-` and `@rule`: "Dogs", "hot dogs", "dog.n.01", "n't".
    std::string surfaceForm{};
    /// The 1-based position of its first word in the input; 0 for a node that an edit added.
    std::size_t wordNumber = 0;

    /// `non-WORD` or `not WORD`: the complement of this word alone, without its children.
    bool isNegated = false;
    /// The name after `@`, which Composer validates. It overrides the phrase's rule for the application that
    /// combines this node with its parent.
    std::string rule{};

    bool isPlural = false;
    /// A proper name.
    bool isName = false;
    /// The value of a Numeral.
    std::optional<double> numericValue{};

    Tense tense = Tense::None;
    bool isPassive = false;
    bool isProgressive = false;
    bool isPerfect = false;
    /// In the head of a RelativeClause, the role that the modified noun has in the clause.
    std::optional<SyntaxRole> gapRole{};

    /// A noun, a verb other than the copula, an adjective or an adverb, with or without a term.
    bool isContentWord() const;
    bool isCopula() const { return wordClass == WordClass::Verb && lemma == "be" && !term; }
    /// For a chip or a legend: "dogs", "non-mammal", "dog (n1)".
    std::string formatLabel() const;

    bool operator==(const SyntaxNode&) const = default;
};

/// Immutable. An edit returns a new tree, in which the ids after the edited position have shifted.
class SyntaxTree {
public:
    SyntaxTree() = default;
    /// `nodes` are in text order, and their `parent` members form one tree.
    explicit SyntaxTree(std::vector<SyntaxNode> nodes, bool isQuestion = false);

    const SyntaxNode& operator[](NodeId id) const { return nodes_[id]; }
    const std::vector<SyntaxNode>& getNodes() const { return nodes_; }
    std::size_t getNodeCount() const { return nodes_.size(); }
    NodeId getRoot() const { return root_; }
    /// "Is a whale a fish?" has the tree of "a whale is a fish".
    bool isQuestion() const { return isQuestion_; }

    /// In text order.
    const std::vector<NodeId>& getChildren(NodeId id) const { return children_[id]; }
    std::vector<NodeId> findChildren(NodeId id, SyntaxRole role) const;
    std::optional<NodeId> findChild(NodeId id, SyntaxRole role) const;
    /// `id` and its descendants, in text order.
    std::vector<NodeId> findSubtree(NodeId id) const;
    /// The nodes that have a term, in text order.
    std::vector<NodeId> findTermNodes() const;

    /// The lemma of the node's Determiner, or the quantifier within a pronoun ("no" for "nobody"; "some",
    /// "any", "every"), or else empty.
    std::string getDeterminer(NodeId id) const;
    /// A verb, or a conjunction of clauses.
    bool isClause(NodeId id) const;

    /// The English of the subtree, from the nodes' labels.
    std::string formatLabel(NodeId id) const;
    /// In the notation at the top of this file, without Markers.
    std::string formatStructure() const;

    /// Keeps the old node's `parent` and `role`.
    SyntaxTree replaceNode(NodeId id, SyntaxNode node) const;
    /// Inserts `nodes` before the node `position`. Their `parent` members index into `nodes`, and the one
    /// without a parent becomes a child of `parent`.
    SyntaxTree insertSubtree(NodeId position, NodeId parent, std::vector<SyntaxNode> nodes) const;
    /// `id` is not the root.
    SyntaxTree removeSubtree(NodeId id) const;

    bool operator==(const SyntaxTree&) const = default;

private:
    std::vector<SyntaxNode> nodes_;
    std::vector<std::vector<NodeId>> children_;
    NodeId root_ = 0;
    bool isQuestion_ = false;
};

} // namespace loewner
