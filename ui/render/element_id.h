#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace loewner {

/// Each kind lists the members of ElementId that it uses.
enum class ElementKind : std::uint8_t {
    /// The background, or an element without an identity.
    None,

    /// A word or a synset. `name` is its term.
    Node,
    /// The expand or collapse button of the node `name`.
    ExpansionToggle,
    /// The placeholder for the collapsed children of the node `name`.
    CollapsedChildren,
    /// The edge from that placeholder to the node `name`.
    CollapsedChildrenEdge,
    /// The part that the edges of a stack of leaves share. `name` is the last leaf.
    SharedEdge,
    /// The edge from the term `name` up to the term `parentName`.
    Link,

    /// The box of the word `index` in a string diagram.
    DiagramWord,
    /// The cup that applies the word `index`.
    DiagramCup,
    /// The open wires, which carry the operator of the whole phrase.
    DiagramOutput,

    /// The eigenvalue `index` of a spectrum.
    Eigenvalue,
    /// The entry in row `index` and column `columnIndex`.
    MatrixCell,
    /// The tip of the vector of the word `name`.
    Vector,
    /// The bar of the composition rule `name`.
    Rule,
    /// The point of the dataset item `index`.
    DatasetItem,
    /// The point at the tensor power `index`, or the disc `name` at one power.
    Power,
};

/// Identifies an element of a drawing or a point of a chart, in canvas signals and between successive
/// drawings. Indices count from 0.
struct ElementId {
    ElementKind kind = ElementKind::None;
    std::string name;
    std::string parentName;
    std::size_t index = 0;
    std::size_t columnIndex = 0;

    bool isNull() const { return kind == ElementKind::None; }
    bool operator==(const ElementId&) const = default;
};

struct ElementIdHash {
    std::size_t operator()(const ElementId& id) const;
};

} // namespace loewner
