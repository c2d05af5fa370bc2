#include "core/syntax/pregroup.h"

#include "core/syntax/function_words.h"

#include <algorithm>
#include <ranges>

namespace loewner {
namespace {

/// A wire while the words' positions are still unknown.
struct WireHandle {
    std::size_t slot = 0;
    std::size_t index = 0;
};

constexpr std::size_t leftSide = 0;
constexpr std::size_t rightSide = 1;

/// A list for each side of a word, in the order of contraction: the outermost wire first.
template <typename Value>
using BothSides = std::array<std::vector<Value>, 2>;

struct PhraseWires {
    WireHandle output;
    /// The wires that the phrase has yet to contract.
    BothSides<WireHandle> inputs;
};

/// The type that contracts with `type`, for a word that has it on `side`.
SimpleType getAdjointFacing(std::size_t side, SimpleType type) {
    return side == leftSide ? type.getRightAdjoint() : type.getLeftAdjoint();
}

bool isArgumentRole(SyntaxRole role) {
    using enum SyntaxRole;
    return std::ranges::contains(std::array{Subject, Object, IndirectObject, Predicate, Complement, Conjunct},
                                 role);
}

/// An argument contracts with an adjoint in its head's type. A modifier has the type x xˡ or xʳ x, and passes
/// on the wires of the head that it would otherwise cross: "often" in "dogs often bark" is nʳ s sˡ n.
class TreeReducer {
public:
    /// Slot 2i + 1 is node i, and slot 2i an omitted relative pronoun before it.
    explicit TreeReducer(const SyntaxTree& tree) : tree_(tree), slots_(2 * tree.getNodeCount()) {}

    PregroupReduction reduce() {
        const NodeId root = tree_.getRoot();
        BothSides<SimpleType> inputTypes;
        if (tree_[root].wordClass == WordClass::Verb && !tree_.findChild(root, SyntaxRole::Subject) &&
            !tree_.findChild(root, SyntaxRole::Expletive) && !tree_[root].isPassive) {
            inputTypes[leftSide] = {{'n', 1}};
        }
        PhraseWires phrase = reduceNode(root, getPhraseType(root), inputTypes);
        phrase.inputs[leftSide].push_back(phrase.output);
        return collectReduction(phrase.inputs[leftSide]);
    }

private:
    struct Slot {
        std::vector<SimpleType> types;
        std::vector<std::size_t> spiderIndices;
    };

    struct Contraction {
        WireHandle first;
        WireHandle second;
        std::optional<NodeId> node;
    };

    SimpleType getPhraseType(NodeId id) const {
        using enum WordClass;
        if (tree_.isClause(id)) {
            return {'s'};
        }
        if (const std::optional<NodeId> conjunct = tree_.findChild(id, SyntaxRole::Conjunct)) {
            return getPhraseType(*conjunct);
        }
        const bool isPredicate = tree_[id].role == SyntaxRole::Predicate &&
                                 (tree_[id].wordClass == Adjective || tree_[id].wordClass == Preposition);
        return {isPredicate ? 'p' : 'n'};
    }

    SimpleType getType(WireHandle wire) const { return slots_[wire.slot].types[wire.index]; }

    PhraseWires assignType(std::size_t slot, SimpleType outputType, const BothSides<SimpleType>& inputTypes) {
        std::vector<SimpleType>& types = slots_[slot].types;
        types = inputTypes[leftSide];
        PhraseWires word{.output = {slot, types.size()}};
        types.push_back(outputType);
        types.append_range(inputTypes[rightSide] | std::views::reverse);
        for (const std::size_t side : {leftSide, rightSide}) {
            for (std::size_t rank = 0; rank < inputTypes[side].size(); ++rank) {
                word.inputs[side].push_back({slot, side == leftSide ? rank : types.size() - 1 - rank});
            }
        }
        return word;
    }

    void contractInput(PhraseWires& phrase, std::size_t side, WireHandle wire, std::optional<NodeId> node) {
        contractions_.push_back({phrase.inputs[side].front(), wire, node});
        phrase.inputs[side].erase(phrase.inputs[side].begin());
    }

    /// The inputs of the result have `outerTypes`.
    PhraseWires reduceNode(NodeId id, SimpleType outputType, const BothSides<SimpleType>& outerTypes) {
        BothSides<NodeId> children;
        for (const NodeId child : tree_.getChildren(id)) {
            if (tree_[child].role != SyntaxRole::Marker && tree_[child].role != SyntaxRole::Expletive) {
                children[child < id ? leftSide : rightSide].push_back(child);
            }
        }
        std::ranges::reverse(children[leftSide]);
        BothSides<SimpleType> inputTypes;
        for (const std::size_t side : {leftSide, rightSide}) {
            for (const NodeId child : children[side]) {
                if (isArgumentRole(tree_[child].role)) {
                    inputTypes[side].push_back(getAdjointFacing(side, getPhraseType(child)));
                }
            }
            inputTypes[side].append_range(outerTypes[side]);
        }
        PhraseWires phrase = assignType(2 * id + 1, outputType, inputTypes);

        // A determiner, and whatever precedes it, applies after the modifiers on the right.
        const auto determiner = std::ranges::find_if(children[leftSide], [&](NodeId child) {
            return tree_[child].role == SyntaxRole::Determiner || tree_[child].role == SyntaxRole::Numeral;
        });
        attachChildren(phrase, leftSide, {children[leftSide].begin(), determiner});
        attachChildren(phrase, rightSide, children[rightSide]);
        attachChildren(phrase, leftSide, {determiner, children[leftSide].end()});
        return phrase;
    }

    void attachChildren(PhraseWires& head, std::size_t side, std::span<const NodeId> children) {
        for (const NodeId child : children) {
            if (isArgumentRole(tree_[child].role)) {
                contractInput(head, side, reduceNode(child, getPhraseType(child), {}).output, child);
            } else {
                attachModifier(head, side, child);
            }
        }
    }

    void attachModifier(PhraseWires& head, std::size_t side, NodeId id) {
        const std::size_t headSide = 1 - side;
        const SimpleType outputType = getType(head.output);
        BothSides<SimpleType> inputTypes;
        for (const WireHandle wire : head.inputs[side]) {
            inputTypes[side].push_back(getType(wire));
            inputTypes[headSide].push_back(getAdjointFacing(headSide, getType(wire)));
        }
        inputTypes[headSide].push_back(getAdjointFacing(headSide, outputType));
        PhraseWires modifier = tree_[id].role == SyntaxRole::RelativeClause && side == rightSide
                                   ? reduceRelativeClause(id, outputType, inputTypes)
                                   : reduceNode(id, outputType, inputTypes);
        for (const WireHandle wire : head.inputs[side]) {
            contractInput(modifier, headSide, wire, std::nullopt);
        }
        contractInput(modifier, headSide, head.output, id);
        head.inputs[side] = modifier.inputs[side];
        head.output = modifier.output;
    }

    /// The pronoun is nʳ n sˡ n for a missing subject, and nʳ n nˡˡ sˡ for any other gap (Sadrzadeh, Clark
    /// and Coecke 2013).
    PhraseWires reduceRelativeClause(NodeId id, SimpleType outputType, BothSides<SimpleType> inputTypes) {
        const SyntaxRole surfaceSubjectRole = tree_[id].isPassive ? SyntaxRole::Object : SyntaxRole::Subject;
        const std::size_t gapSide =
            tree_[id].gapRole.value_or(surfaceSubjectRole) == surfaceSubjectRole ? leftSide : rightSide;
        BothSides<SimpleType> gapTypes;
        gapTypes[gapSide] = {getAdjointFacing(gapSide, {'n'})};
        const PhraseWires clause = reduceNode(id, {'s'}, gapTypes);
        const WireHandle gap = clause.inputs[gapSide].front();

        const auto clauseWires =
            gapSide == leftSide ? std::array{gap, clause.output} : std::array{clause.output, gap};
        inputTypes[rightSide].insert_range(
            inputTypes[rightSide].begin(),
            std::array{getType(clauseWires[0]).getLeftAdjoint(), getType(clauseWires[1]).getLeftAdjoint()});
        const std::size_t slot = findPronounSlot(id);
        PhraseWires pronoun = assignType(slot, outputType, inputTypes);
        slots_[slot].spiderIndices = {pronoun.inputs[leftSide].back().index, pronoun.output.index,
                                      pronoun.inputs[rightSide][gapSide].index};
        for (const WireHandle wire : clauseWires) {
            contractInput(pronoun, rightSide, wire, std::nullopt);
        }
        return pronoun;
    }

    std::size_t findPronounSlot(NodeId clause) const {
        const std::vector<NodeId> ids = tree_.findSubtree(clause);
        const NodeId first = tree_[ids.front()].lemma == "," && ids.size() > 1 ? ids[1] : ids.front();
        const bool isPronoun = tree_[first].role == SyntaxRole::Marker &&
                               isInWordList(tree_[first].lemma, "that which who whom where when");
        return 2 * first + (isPronoun ? 1 : 0);
    }

    PregroupReduction collectReduction(std::span<const WireHandle> openWires) const {
        PregroupReduction reduction;
        std::vector<std::size_t> firstWireBySlot;
        for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
            const std::size_t firstWire = firstWireBySlot.emplace_back(reduction.wires.size());
            const bool isNode = slot % 2 == 1;
            if (!isNode && slots_[slot].types.empty()) {
                continue;
            }
            reduction.wires.append_range(slots_[slot].types);
            PregroupReduction::Word& word = reduction.words.emplace_back();
            word.node = isNode ? std::optional(slot / 2) : std::nullopt;
            word.wires.append_range(std::views::iota(firstWire, reduction.wires.size()));
            for (const std::size_t index : slots_[slot].spiderIndices) {
                word.spiderWires.push_back(firstWire + index);
            }
        }
        const auto getWireIndex = [&](WireHandle wire) { return firstWireBySlot[wire.slot] + wire.index; };
        reduction.openWires.append_range(openWires | std::views::transform(getWireIndex));
        for (const auto& [first, second, node] : contractions_) {
            const auto [left, right] = std::minmax({getWireIndex(first), getWireIndex(second)});
            reduction.cups.push_back({left, right, node});
        }
        // A cup closes after those that it encloses.
        std::ranges::sort(reduction.cups, {}, &PregroupReduction::Cup::right);
        for (PregroupReduction::Cup& cup : reduction.cups) {
            for (const PregroupReduction::Cup& other : reduction.cups) {
                if (other.left > cup.left && other.right < cup.right) {
                    cup.depth = std::max(cup.depth, other.depth + 1);
                }
            }
        }
        return reduction;
    }

    const SyntaxTree& tree_;
    std::vector<Slot> slots_;
    std::vector<Contraction> contractions_;
};

} // namespace

std::string SimpleType::formatText() const {
    std::string text(1, base);
    for (int order = 0; order < std::abs(adjointOrder); ++order) {
        text += adjointOrder < 0 ? "ˡ" : "ʳ";
    }
    return text;
}

PregroupReduction reduceTree(const SyntaxTree& tree) {
    return TreeReducer(tree).reduce();
}

} // namespace loewner
